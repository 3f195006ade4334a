/* BM25 over the fields of a symbol, from the entries of the full-text index. */
#pragma once

#include "search/index.h"

typedef struct {
    int64_t id;
    float weight;
    uint32_t words; /* how many of the words that count it has */
} Candidate;

typedef struct {
    Array(Candidate) candidates; /* each symbol with any of the words, by id */
    uint32_t words;              /* that count: all but the fillers, unless there are no others */
} Ranking;

/* `words` are as words_add makes them. The ranking belongs to `arena`. */
Ranking rank_words(Index *index, StringList words, bool guesses_spellings, Arena *arena);
/* NULL if the symbol is not among them. */
const Candidate *ranking_find(const Ranking *ranking, int64_t id);
