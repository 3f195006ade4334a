#pragma once

#include "base/array.h"

/* The smallest `min_tokens`: below it nearly everything is a copy of something. */
enum { CLONE_TOKENS_FLOOR = 20 };

typedef struct {
    uint32_t file;  /* an index into the files that were searched */
    uint32_t token; /* the first, in that file's Facts.tokens */
    uint32_t line, end_line;
    bool is_suppressed;
    bool is_added; /* by the change under review */
    /* Only among similar functions: */
    uint32_t function; /* an index into that file's functions */
    uint32_t partner;  /* the place that it was found most similar to; for a twin, the one it duplicates */
    double similarity; /* to that place */
} ClonePlace;

typedef struct {
    Array(ClonePlace) places; /* in file order; at least two */
    uint64_t shape;           /* a hash that renaming does not change */
    uint32_t tokens;          /* of similar functions: those of the shortest */
    bool is_exact, is_similar;
    /* Only among similar functions: */
    double similarity;       /* of the weakest link */
    Array(ClonePlace) twins; /* left out of `places`, as exact or renamed clones of one of them */
} Clone;

/* `index` is below the number of places and twins together. */
static inline const ClonePlace *clone_place_or_twin(const Clone *clone, size_t index) {
    return index < clone->places.count ? &clone->places.items[index]
                                       : &clone->twins.items[index - clone->places.count];
}

static inline const char *clone_kind(const Clone *clone) {
    if (clone->is_similar)
        return "similar";
    return clone->is_exact ? "exact" : "renamed";
}

/* Of an exact or renamed clone, with places of its own in `arena`. */
static inline Clone clone_copy(const Clone *clone, Arena *arena) {
    Clone copy = *clone;
    copy.places.items = arena_copy(arena, clone->places.items, clone->places.count * sizeof(ClonePlace));
    copy.places.capacity = copy.places.count;
    return copy;
}

typedef Array(Clone) CloneList;
