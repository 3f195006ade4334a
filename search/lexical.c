#include "search/lexical.h"

#include <math.h>

#include "base/map.h"
#include "search/rank.h"
#include "search/words.h"

/* The weight that gives half a point. */
#define HALFWAY_WEIGHT 10.0

typedef struct {
    Index *index;
    const Query *query;
    Ranking ranking;
    HitList hits;
    Map taken;
    Arena *arena;
} Picker;

HitList hits_best(HitList hits, size_t limit) {
    array_sort(hits, hit_compare);
    hits.count = min_size(hits.count, limit);
    return hits;
}

static double score_of(Match match, const Candidate *candidate) {
    return match + (candidate ? candidate->weight / (candidate->weight + HALFWAY_WEIGHT) : 0);
}

static void take(Picker *picker, Hit hit, double score) {
    hit.score = score;
    if (query_admits(picker->query, &hit) && (*map_at(&picker->taken, (uint64_t)hit.id))++ == 0)
        hit_keep(&picker->hits, hit, picker->arena);
}

static Match match_of_name(const Hit *hit, Str text, Arena *arena) {
    Str name = str_of(hit->name);
    if (str_equal(name, text))
        return MATCH_NAME;
    if (!str_equal(words_of_name(name, arena), words_of_name(text, arena)))
        return MATCH_NAME_LETTERS;
    return hit->facts.is_class ? MATCH_CLASS_WORDS : MATCH_NAME_WORDS;
}

static sqlite3_stmt *select_named(const Picker *picker, Str name) {
    return store_query(&picker->index->store, SELECT_HITS "WHERE key = ?",
                       VALUES(NUMBER(name_key(name, picker->arena))));
}

/* With one spelling for the separators, and one before the first part. */
static Str dotted(Str name, Arena *arena) {
    return str_replace(arena, str_of(arena_printf(arena, ".%.*s", STR_ARG(name))), "::", ".");
}

static void take_named(Picker *picker) {
    Str text = picker->query->text, qualified = dotted(text, picker->arena);
    Str last = str_after_last(qualified, '.');
    Hit hit;
    for (sqlite3_stmt *rows = select_named(picker, text); index_next_hit(&hit, picker->index, rows);)
        take(picker, hit,
             score_of(match_of_name(&hit, text, picker->arena), ranking_find(&picker->ranking, hit.id)));
    if (last.size == text.size)
        return;
    for (sqlite3_stmt *rows = select_named(picker, last); index_next_hit(&hit, picker->index, rows);)
        if (str_ends(dotted(str_of(hit.qualified_name), picker->arena), qualified.data))
            take(picker, hit, score_of(MATCH_NAME, ranking_find(&picker->ranking, hit.id)));
}

static double candidate_score(const Ranking *ranking, const Candidate *candidate) {
    return score_of(candidate->words == ranking->words ? MATCH_ALL_WORDS : MATCH_ANY_WORD, candidate);
}

static bool is_better(const Ranking *ranking, const Candidate *a, const Candidate *b) {
    bool has_all = a->words == ranking->words;
    return has_all != (b->words == ranking->words) ? has_all : a->weight > b->weight;
}

static void sift_down(Ranking *heap, size_t at) {
    Candidate *items = heap->candidates.items, moved = items[at];
    for (size_t child = at * 2 + 1; child < heap->candidates.count; at = child, child = at * 2 + 1) {
        child += child + 1 < heap->candidates.count && is_better(heap, &items[child + 1], &items[child]);
        if (!is_better(heap, &items[child], &moved))
            break;
        items[at] = items[child];
    }
    items[at] = moved;
}

/* Looks up only the best. It goes on through a tie, so that ids, which follow the order of edits,
 * never decide. */
static void take_ranked(Picker *picker, size_t limit) {
    Ranking *heap = &picker->ranking;
    Hit hit;
    for (size_t i = heap->candidates.count / 2; i > 0; i--)
        sift_down(heap, i - 1);
    for (double last = INFINITY; heap->candidates.count;) {
        Candidate best = heap->candidates.items[0];
        double score = candidate_score(heap, &best);
        if (picker->hits.count >= limit && score != last)
            break;
        sqlite3_stmt *row =
            store_query(&picker->index->store, SELECT_HITS "WHERE symbols.id = ?", VALUES(NUMBER(best.id)));
        if (index_next_hit(&hit, picker->index, row))
            take(picker, hit, score);
        last = score;
        heap->candidates.items[0] = heap->candidates.items[--heap->candidates.count];
        sift_down(heap, 0);
    }
}

HitList hits_by_words(Index *index, const Query *query, size_t limit, Arena *arena) {
    Picker picker = {index, query, rank_words(index, query->words, true, arena), .taken = {.arena = arena},
                     .arena = arena};
    take_named(&picker);
    take_ranked(&picker, limit);
    return hits_best(picker.hits, limit);
}

static double score_by_filters(const Query *query, const Hit *hit) {
    for (size_t i = 0; i < query->filters.count; i++) {
        const Filter *filter = &query->filters.items[i];
        if (filter->kind == FILTER_MEASURE)
            return hit->facts.measures[filter->measure];
        if (filter->kind == FILTER_SYMBOL && !filter->is_negated)
            return str_is(filter->value, hit->name)
                       ? MATCH_NAME
                       : (double)filter->value.size / (double)(strlen(hit->name) + 1);
    }
    return 0;
}

HitList hits_by_filters(Index *index, const Query *query, Arena *arena) {
    HitList hits = {0};
    Hit hit;
    for (sqlite3_stmt *rows = store_query(&index->store, SELECT_HITS, NULL);
         index_next_hit(&hit, index, rows);) {
        hit.score = score_by_filters(query, &hit);
        if (query_admits(query, &hit))
            hit_keep(&hits, hit, arena);
    }
    return hits;
}
