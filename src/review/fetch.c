/* Facts are stored under the hash of the bytes that were really parsed. A Git object's id only
 * points to that hash, because a clean file on disk can differ from its blob, as with eol=crlf.
 * They come with the matches of the run that measured them. Other matchers' are stored beside them. */
#include "review/fetch.h"

#include "base/encoding.h"

enum { MEGABYTE = 1024 * 1024, SHEBANG_SIZE = 1024 };

typedef enum { KEY_OF_BYTES, KEY_OF_BLOB } KeyKind;

static Hash128 make_key(Str source, size_t size, KeyKind kind, Recipe recipe) {
    Hash128 key = hash_str_wide(source);
    uint64_t how = hash_mix(hash_mix(language_hint_key(recipe.hint), size),
                            (uint64_t)kind * 4 + recipe.is_only_text * 2U + recipe.takes_generated);
    return (Hash128){hash_mix(key.low, how), hash_mix(key.high, how)};
}

/* One file's way. `match.content` is the key of its facts, once that is known. */
typedef struct {
    Order order;
    MatchOrder match;
    Worker *worker;
} Errand;

static const Facts *unpack(Str packed, Arena *arena) {
    Facts *facts = arena_new(arena, Facts, 1);
    return facts_unpack(facts, packed) ? facts : NULL;
}

static const Facts *load(const Errand *errand, Hash128 key) {
    Str packed;
    return cache_get(&packed, errand->match.cache, key, errand->match.lasting)
               ? unpack(packed, errand->match.lasting)
               : NULL;
}

/* What passed a limit is kept only for this run: a quieter machine might have finished in time. */
static const Facts *store(const Errand *errand, Hash128 key, const Facts *facts) {
    Str packed = facts_pack(facts, errand->match.lasting);
    cache_put(errand->match.cache, key, packed, !facts->file.problem && !facts->file.has_failed_matcher);
    return unpack(packed, errand->match.lasting);
}

static uint64_t matchers_key(const Errand *errand, const Facts *facts) {
    const char *language =
        facts->file.language ? facts_text(facts, facts->file.language) : language_id(&language_text);
    return matchers_for(errand->match.matchers, errand->match.path, language, &errand->worker->bench.scratch)
        .key;
}

/* Leaves `found` NULL if the cache does not have it. */
static Fetched with_matches(const Errand *errand, const Facts *facts) {
    uint64_t key = facts && facts->file.matchers ? matchers_key(errand, facts) : 0;
    bool is_complete = !facts || facts->file.matchers == key;
    return (Fetched){facts, errand->match.content.low,
                     is_complete ? facts : load(errand, match_order_key(&errand->match, key))};
}

static Fetched load_by_blob(Errand *errand, Hash128 blob_key) {
    Str pointer;
    if (!cache_get(&pointer, errand->match.cache, blob_key, errand->match.lasting) ||
        pointer.size != sizeof(Hash128))
        return (Fetched){0};
    memcpy(&errand->match.content, pointer.data, sizeof(Hash128));
    return with_matches(errand, load(errand, errand->match.content));
}

static const Facts *measure(const Errand *errand, FileContents contents) {
    Workbench *bench = &errand->worker->bench;
    Facts facts = {0};
    Error limit;
    if (!measure_and_match(&facts, contents, errand->order.recipe, &errand->match, bench, &limit)) {
        facts.file.problem = facts_add_text(&facts, str_of(limit.message), &bench->scratch);
        facts.file.body = hash_mix(hash_str(contents.bytes), contents.size);
    }
    return store(errand, errand->match.content, &facts);
}

static const Facts *match_again(const Errand *errand, const Facts *facts, FileContents contents) {
    Workbench *bench = &errand->worker->bench;
    Facts found = {0};
    Str text = text_decode(contents.bytes, &bench->scratch);
    const Language *language = facts->file.language
                                   ? language_detect(errand->order.recipe.hint, text, &bench->scratch)
                                   : &language_text;
    Tree *tree = tree_open(language, text, &bench->scratch, &bench->parser_heap);
    const Outline *outline = NULL;
    Error limit; /* The queries meet it again, and report it. */
    if (facts->file.needs_fallback)
        tree_outline(&outline, tree, &limit);
    fetch_matches(&errand->match, &(MatchJob){tree, facts, &found, &bench->scratch});
    tree_close(tree);
    return store(errand, match_order_key(&errand->match, found.file.matchers), &found);
}

bool fetch_is_script(Order order, Arena *scratch) {
    FileContents start;
    Error unread;
    return snapshot_read(&start, order.snapshot, order.entry, SHEBANG_SIZE, scratch, &unread) &&
           language_detect(order.recipe.hint, text_decode(start.bytes, scratch), scratch);
}

bool fetch_facts(Fetched *out, Order order, Cache *cache, Worker *worker, Error *err) {
    Errand errand = {order, {order.matchers, order.entry->path, {0, 0}, cache, &worker->results}, worker};
    const char *blob = order.entry->blob;
    Hash128 blob_key = blob ? make_key(str_of(blob), 0, KEY_OF_BLOB, order.recipe) : (Hash128){0, 0};
    Fetched fetched = blob ? load_by_blob(&errand, blob_key) : (Fetched){0};
    FileContents contents;
    if (fetched.found) {
        *out = fetched;
        return true;
    }
    if (!snapshot_read(&contents, order.snapshot, order.entry, (size_t)SOURCE_SIZE_LIMIT_MB * MEGABYTE,
                       &worker->bench.scratch, err))
        return false;
    Hash128 key = errand.match.content = make_key(contents.bytes, contents.size, KEY_OF_BYTES, order.recipe);
    *out = with_matches(&errand, load(&errand, key));
    if (!out->facts)
        out->found = out->facts = measure(&errand, contents);
    else if (!out->found)
        out->found = match_again(&errand, out->facts, contents);
    if (blob)
        cache_put(cache, blob_key, (Str){arena_copy(&worker->results, &key, sizeof key), sizeof key}, true);
    return true;
}
