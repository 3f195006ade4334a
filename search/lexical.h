/* The hits of a query's words and filters. They have no source yet, and belong to `arena`. */
#pragma once

#include "search/index.h"
#include "search/query.h"

/* A score's whole part says how the symbol matches, and the rest how well. */
typedef enum {
    MATCH_ANY_WORD,
    MATCH_ALL_WORDS,
    MATCH_NAME_LETTERS, /* `readline` for "read line" */
    MATCH_CLASS_WORDS,
    MATCH_NAME_WORDS,
    MATCH_NAME,
} Match;

/* The best `limit`, best first. */
HitList hits_by_words(Index *index, const Query *query, size_t limit, Arena *arena);
/* All that pass the filters, in no order. The first filter on a number or a name gives the score. */
HitList hits_by_filters(Index *index, const Query *query, Arena *arena);
/* Sorts them, and keeps the best `limit`. */
HitList hits_best(HitList hits, size_t limit);
