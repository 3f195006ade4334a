/* Greedy string tiling: long equal runs claim their tokens first, then shorter and looser ones. */
#include "analyzers/change/lineage.h"
#include "base/hash.h"
#include "base/map.h"
#include "model/token_code.h"

#define BASE 0x100000001B3U

enum { CANDIDATE_LIMIT = 16 };

typedef enum { SAME_SPELLING, SAME_BUT_VARIABLES, SAME_SHAPE } Likeness;

typedef struct {
    Likeness likeness;
    uint32_t gram;   /* the shortest run that is sought */
    uint32_t stride; /* the base is indexed at every so many tokens */
    bool in_own_file;
} Pass;

/* A file's own tokens get the first pick, or a copy elsewhere could claim them from the original. */
static const Pass passes[] = {
    {SAME_SPELLING, 48, 16, true},     {SAME_SPELLING, 48, 16, false},     {SAME_SPELLING, 12, 1, true},
    {SAME_BUT_VARIABLES, 32, 4, true}, {SAME_BUT_VARIABLES, 32, 4, false}, {SAME_SPELLING, 12, 1, false},
    {SAME_BUT_VARIABLES, 6, 1, true},  {SAME_SHAPE, 16, 1, true},          {SAME_SHAPE, 16, 1, false},
    {SAME_BUT_VARIABLES, 8, 1, false},
};

typedef struct {
    Origin origin;
    uint32_t next; /* plus one */
} Candidate;

typedef struct {
    const Lineage *lineage;
    Pass pass;
    Map first; /* from a gram's hash to its first candidate, plus one */
    Array(Candidate) candidates;
} Tiler;

static uint32_t essence(TokenCode code, Likeness likeness) {
    if (likeness == SAME_SHAPE || (likeness == SAME_BUT_VARIABLES && code_class(code) == CODE_VARIABLE))
        return code_shape(code);
    return code_spelling(code);
}

static uint64_t gram_key(const Tiler *tiler, const TokenCode *tokens, uint32_t base_file) {
    uint64_t hash = tiler->pass.in_own_file ? base_file + 1 : 0;
    for (uint32_t i = 0; i < tiler->pass.gram; i++)
        hash = hash * BASE + essence(tokens[i], tiler->pass.likeness);
    return hash;
}

static void index_file(Tiler *tiler, uint32_t file) {
    const Facts *facts = tiler->lineage->base->files.items[file].facts;
    const uint8_t *claimed = tiler->lineage->claimed[file];
    uint32_t free_run = 0;
    for (uint32_t at = (uint32_t)facts->tokens.count; at-- > 0;) {
        free_run = claimed[at] ? 0 : free_run + 1;
        if (free_run < tiler->pass.gram || at % tiler->pass.stride != 0)
            continue;
        uint32_t *first = map_at(&tiler->first, gram_key(tiler, facts->tokens.items + at, file));
        array_push(tiler->first.arena, tiler->candidates, (Candidate){{file, at}, *first});
        *first = (uint32_t)tiler->candidates.count;
    }
}

/* How many free tokens agree from `at` and `from` on, going in `direction`. */
static uint32_t run_length(const Lineage *lineage, uint32_t file, uint32_t at, Origin from, int direction,
                           Likeness likeness) {
    const Facts *now = lineage->head->files.items[file].facts,
                *then = lineage->base->files.items[from.file].facts;
    uint32_t length = 0;
    while (at < now->tokens.count && from.token < then->tokens.count &&
           lineage->files[file].origins[at].file == NO_INDEX && !lineage->claimed[from.file][from.token] &&
           essence(now->tokens.items[at], likeness) == essence(then->tokens.items[from.token], likeness)) {
        at += (uint32_t)direction;
        from.token += (uint32_t)direction;
        length++;
    }
    return length;
}

static void claim(const Lineage *lineage, uint32_t file, uint32_t at, Origin from, uint32_t length) {
    for (uint32_t i = 0; i < length; i++) {
        lineage->files[file].origins[at + i] = (Origin){from.file, from.token + i};
        lineage->claimed[from.file][from.token + i] = true;
    }
}

static bool is_claimed(const Tiler *tiler, uint32_t link) {
    Origin origin = tiler->candidates.items[link - 1].origin;
    return tiler->lineage->claimed[origin.file][origin.token];
}

static void tile_at(Tiler *tiler, uint32_t file, uint32_t at) {
    const Lineage *lineage = tiler->lineage;
    uint64_t key = gram_key(tiler, lineage->head->files.items[file].facts->tokens.items + at,
                            lineage->files[file].before);
    uint32_t link = map_get(&tiler->first, key), longest = 0;
    Origin best = {0};
    while (link && is_claimed(tiler, link))
        link = *map_at(&tiler->first, key) = tiler->candidates.items[link - 1].next;
    for (int tried = 0; link && tried < CANDIDATE_LIMIT;
         tried++, link = tiler->candidates.items[link - 1].next) {
        Origin from = tiler->candidates.items[link - 1].origin;
        uint32_t length = run_length(lineage, file, at, from, 1, tiler->pass.likeness);
        if (length > longest) {
            longest = length;
            best = from;
        }
    }
    if (longest < tiler->pass.gram)
        return;
    uint32_t back =
        run_length(lineage, file, at - 1, (Origin){best.file, best.token - 1}, -1, tiler->pass.likeness);
    claim(lineage, file, at - back, (Origin){best.file, best.token - back}, back + longest);
}

static void run_pass(const Lineage *lineage, Pass pass, Arena *scratch) {
    Tiler tiler = {.lineage = lineage, .pass = pass, .first = {.arena = scratch}};
    for (uint32_t file = (uint32_t)lineage->base->files.count; file-- > 0;)
        if (lineage->claimed[file])
            index_file(&tiler, file);
    for (uint32_t file = 0; tiler.candidates.count && file < lineage->head->files.count; file++) {
        const Origin *origins = lineage->files[file].origins;
        size_t count = lineage->head->files.items[file].facts->tokens.count;
        for (uint32_t at = 0; origins && at + pass.gram <= count; at++)
            if (origins[at].file == NO_INDEX)
                tile_at(&tiler, file, at);
    }
}

/* Most edits leave the start and the end of a file alone. A short match there is chance. */
static void claim_ends(const Lineage *lineage, uint32_t file) {
    uint32_t before = lineage->files[file].before, least = passes[0].gram;
    uint32_t now = (uint32_t)lineage->head->files.items[file].facts->tokens.count;
    uint32_t then = (uint32_t)lineage->base->files.items[before].facts->tokens.count;
    uint32_t length = run_length(lineage, file, 0, (Origin){before, 0}, 1, SAME_SPELLING);
    if (length >= least || length == then)
        claim(lineage, file, 0, (Origin){before, 0}, length);
    length = run_length(lineage, file, now - 1, (Origin){before, then - 1}, -1, SAME_SPELLING);
    if (length >= least)
        claim(lineage, file, now - length, (Origin){before, then - length}, length);
}

void lineage_tile(const Lineage *lineage, Arena *arena) {
    for (uint32_t file = 0; file < lineage->head->files.count; file++)
        if (lineage->files[file].origins && lineage->files[file].before != NO_INDEX)
            claim_ends(lineage, file);
    for (size_t i = 0; i < COUNT(passes); i++) {
        run_pass(lineage, passes[i], arena);
        arena_reset(arena);
    }
}
