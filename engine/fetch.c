/* Facts are stored under the hash of the bytes that were really parsed. A Git object's id only
 * points to that hash, because a clean file on disk can differ from its blob, as with eol=crlf.
 * They come with the matches of the run that measured them. Other matchers' are stored beside them. */
#include "engine/fetch.h"

#include "base/encoding.h"

enum { SHEBANG_SIZE = 1024 };

typedef enum { KEY_OF_BYTES, KEY_OF_BLOB } KeyKind;

static Hash128 make_key(Str source, size_t size, KeyKind kind, ReadOptions read_options) {
    Hash128 key = hash_str_wide(source);
    uint64_t how =
        hash_mix(hash_mix(language_hint_key(read_options.hint), size),
                 (uint64_t)kind * 4 + read_options.is_only_text * 2U + read_options.takes_generated);
    return (Hash128){hash_mix(key.low, how), hash_mix(key.high, how)};
}

/* The state of one cache lookup. `match.content` is the key of its facts, once that is known. */
typedef struct {
    FetchRequest request;
    MatchRequest match;
    Worker *worker;
} CacheLookup;

static const Facts *unpack(Str packed, Arena *arena) {
    Facts *facts = arena_new(arena, Facts, 1);
    return facts_unpack(facts, packed) ? facts : NULL;
}

static const Facts *load(const CacheLookup *lookup, Hash128 key) {
    Str packed;
    return cache_get(&packed, lookup->match.cache, key, lookup->match.lasting)
               ? unpack(packed, lookup->worker->review)
               : NULL;
}

/* What passed a limit is kept only for this run: a quieter machine might have finished in time. So is
 * unsaved text, which nobody asks for again. */
static const Facts *store(const CacheLookup *lookup, Hash128 key, const Facts *facts) {
    Str packed = facts_pack(facts, lookup->match.lasting);
    cache_put(lookup->match.cache, key, packed,
              !facts->file.problem && !facts->file.has_failed_matcher && !lookup->request.entry->buffer);
    return unpack(packed, lookup->worker->review);
}

static uint64_t matchers_key(const CacheLookup *lookup, const Facts *facts) {
    const char *language =
        facts->file.language ? facts_text(facts, facts->file.language) : language_id(&language_text);
    return matchers_for(lookup->match.matchers, lookup->match.path, language, &lookup->worker->memory.scratch)
        .key;
}

/* Leaves `found` NULL if the cache does not have it. */
static Fetched with_matches(const CacheLookup *lookup, const Facts *facts) {
    uint64_t key = facts && facts->file.matchers ? matchers_key(lookup, facts) : 0;
    bool is_complete = !facts || facts->file.matchers == key;
    return (Fetched){facts, lookup->match.content.low,
                     is_complete ? facts : load(lookup, match_request_key(&lookup->match, key))};
}

static Fetched load_by_blob(CacheLookup *lookup, Hash128 blob_key) {
    Str pointer;
    if (!cache_get(&pointer, lookup->match.cache, blob_key, lookup->match.lasting) ||
        pointer.size != sizeof(Hash128))
        return (Fetched){0};
    memcpy(&lookup->match.content, pointer.data, sizeof(Hash128));
    return with_matches(lookup, load(lookup, lookup->match.content));
}

static const Facts *measure(const CacheLookup *lookup, FileContents contents) {
    WorkerMemory *memory = &lookup->worker->memory;
    Facts facts = {0};
    Error limit;
    if (!measure_and_match(&facts, contents, lookup->request.read_options, &lookup->match, memory, &limit)) {
        facts.file.problem = facts_add_text(&facts, str_of(limit.message), &memory->scratch);
        facts.file.body = hash_mix(hash_str(contents.bytes), contents.size);
    }
    return store(lookup, lookup->match.content, &facts);
}

static const Facts *match_again(const CacheLookup *lookup, const Facts *facts, FileContents contents) {
    WorkerMemory *memory = &lookup->worker->memory;
    Facts found = {0};
    Str text = text_decode(contents.bytes, &memory->scratch);
    const Language *language =
        facts->file.language ? language_detect(lookup->request.read_options.hint, text, &memory->scratch)
                             : &language_text;
    Tree *tree = tree_open(language, text, &memory->scratch, &memory->parser_heap);
    const Outline *outline = NULL;
    Error limit; /* The queries meet it again, and report it. */
    if (facts->file.needs_fallback)
        tree_outline(&outline, tree, &limit);
    fetch_matches(&lookup->match, &(MatchJob){tree, facts, &found, &memory->scratch});
    tree_close(tree);
    return store(lookup, match_request_key(&lookup->match, found.file.matchers), &found);
}

bool fetch_is_script(FetchRequest request, Arena *scratch) {
    FileContents start;
    Error unread;
    return snapshot_read(&start, request.snapshot, request.entry, SHEBANG_SIZE, scratch, &unread) &&
           language_detect(request.read_options.hint, text_decode(start.bytes, scratch), scratch);
}

bool fetch_facts(Fetched *out, FetchRequest request, Cache *cache, Worker *worker, Error *err) {
    CacheLookup lookup = {
        request, {request.matchers, request.entry->path, {0, 0}, cache, &worker->results}, worker};
    const char *blob = request.entry->blob;
    Hash128 blob_key = blob ? make_key(str_of(blob), 0, KEY_OF_BLOB, request.read_options) : (Hash128){0, 0};
    Fetched fetched = blob ? load_by_blob(&lookup, blob_key) : (Fetched){0};
    FileContents contents;
    if (fetched.found) {
        *out = fetched;
        return true;
    }
    if (!snapshot_read(&contents, request.snapshot, request.entry,
                       source_size_limit(request.read_options.hint), &worker->memory.scratch, err))
        return false;
    Hash128 key = lookup.match.content =
        make_key(contents.bytes, contents.size, KEY_OF_BYTES, request.read_options);
    *out = with_matches(&lookup, load(&lookup, key));
    if (!out->facts)
        out->found = out->facts = measure(&lookup, contents);
    else if (!out->found)
        out->found = match_again(&lookup, out->facts, contents);
    if (blob)
        cache_put(cache, blob_key, (Str){arena_copy(&worker->results, &key, sizeof key), sizeof key}, true);
    return true;
}
