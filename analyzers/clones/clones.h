/* Finds exact and renamed copies across files, in three steps:
 *
 *   seeds     shared fingerprints show where to look; there, equal windows of `min_tokens` tokens
 *             that do not all continue to the left are the starts of clones
 *   extend    each seed's places grow to the right together, and split where they differ
 *   select    groups are trimmed to whole lines, and those that add nothing to longer ones go
 *
 * Places are handled as groups throughout, never as pairs. */
#pragma once

#include "model/clone.h"
#include "model/facts.h"

typedef struct {
    const Facts *facts; /* NULL leaves the file out */
    uint32_t min_tokens, min_lines;
    bool skips_tests; /* leaves out Facts.test_tokens */
    uint64_t content; /* equal for equal facts; needed only to recall or learn */
} CloneInput;

/* What one search leaves to speed up another among mostly the same files; see leads.h. */
typedef struct {
    Array(uint64_t) files;
    IndexList hashes;
} CloneLeads;

typedef struct {
    const CloneLeads *earlier; /* may be empty, or of any other search */
    Arena *arena;              /* for `learnt`; NULL to learn nothing */
    CloneLeads learnt;
    double unknown_share; /* set by the search: how much of it `earlier` said nothing about */
} CloneHints;

/* The result of a search, from which another among mostly the same files can start. */
typedef struct {
    CloneList groups; /* longest first */
    uint8_t *
        *duplicated; /* for each file: non-zero for each of Facts.token_lines in a clone; NULL if none is */
    uint32_t *kin; /* for each file: the first of those that it may share a clone with, however indirectly */
    size_t file_count;
    uint32_t window; /* the smallest `min_tokens` */
} CloneIndex;

/* The result is in `arena`. Each `min_tokens` is at least CLONE_TOKENS_FLOOR. `hints` may be NULL, and
 * changes only the time taken. */
CloneIndex clones_find(const CloneInput *files, size_t count, CloneHints *hints, Arena *arena);

typedef struct {
    const CloneIndex *index;
    const uint32_t *sources; /* for each file: its index there, or NO_INDEX if it is new or differs */
} EarlierClones;

/* The same result, but only the kin of the files that differ are searched. It shares memory with the earlier
 * one. `hints` must learn nothing. */
CloneIndex clones_update(const CloneInput *files, size_t count, EarlierClones earlier, CloneHints *hints,
                         Arena *arena);
