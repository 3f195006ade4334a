#include "search/meaning.h"

#include <math.h>

#include "base/map.h"
#include "base/utf8.h"
#include "search/lexical.h"
#include "search/source.h"

enum {
    BATCH_SIZE = 64,
    LONGEST_TEXT = 1500, /* bytes, which most code fits in the 512 tokens of small models with */
    FUSION_CONSTANT = 60,
    MOST_STORED = 250000,
};

typedef struct {
    MeaningRequest request;
    EmbedderLink *link;
    Store store;
    Vector query;
    uint64_t model;
    IndexList missing; /* one symbol for each text that has no vector yet */
    Map nearness;      /* from the hash of a text to a position in `scores`, plus one */
    Array(double) scores;
    Workspace *workspace;
    Arena *arena;
} Meaning;

static double *score_of(Meaning *meaning, const Hit *symbol) {
    size_t position = map_index(&meaning->nearness, symbol->facts.text_hash, meaning->scores.count);
    if (position == meaning->scores.count)
        array_push(meaning->arena, meaning->scores, -INFINITY);
    return &meaning->scores.items[position];
}

/* `bytes` need not be aligned. */
static double nearness(Vector query, const char *bytes) {
    float sum = 0, item = 0;
    for (size_t i = 0; i < query.count; i++) {
        memcpy(&item, bytes + i * sizeof item, sizeof item);
        sum += query.items[i] * item;
    }
    return isfinite(sum) ? sum : 0;
}

static void load_stored(Meaning *meaning) {
    for (uint32_t i = 0; i < meaning->request.symbols.count; i++) {
        const Hit *symbol = &meaning->request.symbols.items[i];
        if (map_get(&meaning->nearness, symbol->facts.text_hash))
            continue;
        double *score = score_of(meaning, symbol);
        sqlite3_stmt *row = store_query(&meaning->store, "SELECT vector FROM vectors WHERE key = ?",
                                        VALUES(NUMBER(hash_mix(meaning->model, symbol->facts.text_hash))));
        Str vector = store_next(&meaning->store, row) ? column_bytes(row, 0) : str_of("");
        if (vector.size == meaning->query.count * sizeof(float))
            *score = nearness(meaning->query, vector.data);
        else
            array_push(meaning->arena, meaning->missing, i);
    }
}

static bool embed_batch(Meaning *meaning, const Hit **symbols, StringList texts, Arena *scratch, Error *err) {
    Vector vectors[BATCH_SIZE];
    if (!embedder_embed(vectors, meaning->link, texts, scratch, err))
        return false;
    store_execute(&meaning->store, "BEGIN IMMEDIATE");
    for (size_t i = 0; i < texts.count; i++) {
        if (vectors[i].count != meaning->query.count)
            return fail(err, "it gave vectors of %zu and of %zu numbers.", meaning->query.count,
                        vectors[i].count);
        *score_of(meaning, symbols[i]) = nearness(meaning->query, (const char *)vectors[i].items);
        store_change(&meaning->store, "INSERT OR REPLACE INTO vectors VALUES (?, ?)",
                     VALUES(NUMBER(hash_mix(meaning->model, symbols[i]->facts.text_hash)),
                            BLOB(vectors[i].items, vectors[i].count * sizeof(float))));
    }
    store_change(&meaning->store, "DELETE FROM vectors WHERE rowid <= last_insert_rowid() - ?",
                 VALUES(NUMBER(max_size(MOST_STORED, meaning->request.symbols.count * 2))));
    store_commit(&meaning->store);
    return true;
}

static bool embed_missing(Meaning *meaning, Error *err) {
    const Observer *observer = &meaning->workspace->request->observer;
    SourceReader reader = {.workspace = meaning->workspace};
    Arena scratch = {0};
    bool ok = true;
    for (size_t next = 0; ok && next < meaning->missing.count; arena_reset(&scratch)) {
        const Hit *symbols[BATCH_SIZE];
        StringList texts = {0};
        for (Str text; texts.count < BATCH_SIZE && next < meaning->missing.count; next++) {
            symbols[texts.count] = &meaning->request.symbols.items[meaning->missing.items[next]];
            if (source_of_hit(&text, &reader, symbols[texts.count]))
                array_push(&scratch, texts, str_copy(&scratch, utf8_prefix(text, LONGEST_TEXT)));
        }
        ok = texts.count == 0 || embed_batch(meaning, symbols, texts, &scratch, err);
        if (observer->progress)
            observer->progress(observer->context, next, meaning->missing.count, "embeddings");
    }
    arena_free(&scratch);
    arena_free(&reader.arena);
    return ok;
}

static bool measure_nearness(Meaning *meaning, Error *err) {
    const Embedder *embedder = meaning->request.embedder;
    const char *query = str_copy(meaning->arena, utf8_prefix(meaning->request.query, LONGEST_TEXT));
    if (!embedder_embed(&meaning->query, meaning->link, (StringList){&query, 1, 1}, meaning->arena, err))
        return false;
    /* A server that is not told a model answers with its own, which only its address stands for. */
    meaning->model =
        hash_mix(hash_str(str_of(embedder->model ? embedder->model : embedder->url)), meaning->query.count);
    store_open(&meaning->store, index_file(meaning->workspace, "embeddings.sqlite"));
    store_execute(&meaning->store,
                  "PRAGMA synchronous = OFF;"
                  "CREATE TABLE IF NOT EXISTS vectors (key INTEGER UNIQUE, vector BLOB); BEGIN");
    load_stored(meaning);
    store_commit(&meaning->store);
    bool ok = embed_missing(meaning, err);
    store_close(&meaning->store);
    return ok;
}

static void add_ranks(HitList *fused, Map *positions, HitList ranked, Arena *arena) {
    for (size_t rank = 0; rank < ranked.count && ranked.items[rank].score > -INFINITY; rank++) {
        Hit hit = ranked.items[rank];
        size_t position = map_index(positions, (uint64_t)hit.id, fused->count);
        hit.score = hit.score >= MATCH_CLASS_WORDS ? floor(hit.score) : 0;
        if (position == fused->count)
            array_push(arena, *fused, hit);
        fused->items[position].score += 1.0 / (double)(FUSION_CONSTANT + rank + 1);
    }
}

bool hits_fuse_with_meaning(HitList *hits, MeaningRequest request, Workspace *workspace, Arena *arena,
                            Error *err) {
    Meaning meaning = {request, embedder_open(request.embedder, arena, err), .nearness = {.arena = arena},
                       .workspace = workspace, .arena = arena};
    bool ok = meaning.link && measure_nearness(&meaning, err);
    embedder_close(meaning.link);
    if (!ok)
        return false;
    for (size_t i = 0; i < request.symbols.count; i++)
        request.symbols.items[i].score = *score_of(&meaning, &request.symbols.items[i]);
    HitList fused = {0};
    Map positions = {.arena = arena};
    add_ranks(&fused, &positions, *hits, arena);
    add_ranks(&fused, &positions, hits_best(request.symbols, max_size(FUSION_DEPTH, hits->count)), arena);
    *hits = hits_best(fused, fused.count);
    return true;
}
