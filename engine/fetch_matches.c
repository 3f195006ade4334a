#include "engine/fetch_matches.h"

#include "model/embedding.h"
#include "model/secrets.h"

Hash128 match_request_key(const MatchRequest *request, uint64_t key) {
    return (Hash128){hash_mix(request->content.low, key), hash_mix(request->content.high, key)};
}

static TextId copy_text(const MatchJob *job, const Facts *from, TextId text) {
    return facts_add_text(job->found, str_of(facts_text(from, text)), job->arena);
}

static void take_over(const MatchJob *job, const Facts *own) {
    for (size_t i = 0; i < own->matches.count; i++) {
        MatchFacts match = own->matches.items[i];
        match.rule = copy_text(job, own, match.rule);
        match.message = copy_text(job, own, match.message);
        array_push(job->arena, job->found->matches, match);
    }
    for (size_t i = 0; i < own->measures.count; i++) {
        MeasureFacts measure = own->measures.items[i];
        measure.metric = copy_text(job, own, measure.metric);
        array_push(job->arena, job->found->measures, measure);
    }
    job->found->file.has_failed_matcher |= own->file.has_failed_matcher;
}

static void finish(Matcher *matcher, const MatchRequest *request, const MatchJob *job) {
    Hash128 key = match_request_key(request, matcher_key(matcher));
    Facts own;
    Str packed;
    if (!cache_get(&packed, request->cache, key, request->lasting) || !facts_unpack(&own, packed)) {
        own = (Facts){0};
        matcher_finish(matcher, &(MatchJob){job->tree, job->facts, &own, job->arena, job->seconds_used});
        secrets_mark(job->found, job->arena);
        secrets_erase(&own, job->found);
        cache_put(request->cache, key, facts_pack(&own, request->lasting), !own.file.has_failed_matcher);
    }
    take_over(job, &own);
}

static void run_matchers(const MatchRequest *request, const MatchJob *job) {
    MatcherSet set =
        matchers_for(request->matchers, request->path, language_id(tree_language(job->tree)), job->arena);
    double seconds_used = 0;
    MatchJob timed = {job->tree, job->facts, job->found, job->arena, &seconds_used};
    match_credentials(job);
    for (size_t i = 0; i < set.count; i++)
        if (matcher_start(set.items[i], &timed))
            finish(set.items[i], request, &timed);
    job->found->file.matchers = set.key;
    secrets_mark(job->found, job->arena);
    secrets_erase(job->found, job->found);
}

/* A template or a cell's output is no code, but may hold a secret like any other text. */
static void match_rest(const MatchRequest *request, const MatchJob *job, const Embedding *embedding) {
    MatchRequest own = *request;
    own.content = match_request_key(request, embedding->rest.size);
    Facts found = {0};
    run_matchers(&own, &(MatchJob){tree_open(&language_text, embedding->rest, job->arena, NULL), &no_facts,
                                   &found, job->arena});
    embedding_relocate_matches(embedding, job->found);
    take_over(job, &found);
    secrets_mark(job->found, job->arena);
}

void fetch_matches(const MatchRequest *request, const MatchJob *job) {
    run_matchers(request, job);
    if (tree_embedding(job->tree))
        match_rest(request, job, tree_embedding(job->tree));
}
