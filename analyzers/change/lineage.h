/* Where each token of a change's files was in the base, if it was there. Each old token is claimed
 * once, so moved code has an origin and a copy has none. Layout plays no part. */
#pragma once

#include "model/review.h"

typedef struct {
    uint32_t file; /* in the base; NO_INDEX for a token that the change added */
    uint32_t token;
} Origin;

typedef struct {
    uint32_t before;      /* the base's file with the same path, else with the same content, or NO_INDEX */
    Origin *origins;      /* for each token; NULL if the file is untouched */
    uint32_t ancestor;    /* the base's file that most of its lines came from, or NO_INDEX */
    uint32_t added_inert; /* how many of its Facts.inert_lines are new */
} FileLineage;

typedef struct {
    const Review *base, *head;
    FileLineage *files; /* for each of the head's */
    uint8_t **claimed;  /* for each token of each of the base's files; NULL if the file is untouched */
} Lineage;

/* The result belongs to `arena`. */
Lineage lineage_trace(const Review *base, const Review *head, Arena *arena);

/* The base's file that one of the head's is, or was split off; NO_INDEX for a new one. */
static inline uint32_t lineage_source(const Lineage *lineage, uint32_t file) {
    return lineage->files[file].before != NO_INDEX ? lineage->files[file].before
                                                   : lineage->files[file].ancestor;
}

typedef enum {
    LINE_SAME,
    LINE_RENAMED, /* only the names of its variables and callees differ */
    LINE_EDITED,
} LineFate;

/* For one of the Facts.token_lines of a touched file. */
LineFate lineage_line(const Lineage *lineage, uint32_t file, size_t token_line);

/* The steps of lineage_trace. */
void lineage_tile(const Lineage *lineage, Arena *arena);
