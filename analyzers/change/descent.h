/* Which function of the base each function of a change's touched files is, or was split off. */
#pragma once

#include "analyzers/change/lineage.h"
#include "analyzers/change/matching.h"

/* The functions of one side's touched files. A subject's index is its file. */
typedef struct {
    const Review *review;
    SubjectList subjects;
    uint32_t *first; /* for each file, the position of its first function */
} FunctionSide;

typedef struct {
    uint32_t
        ancestor; /* the position of the base's function that gave at least half its lines, or NO_INDEX */
    bool was_unmeasured; /* nearly all were in the base, outside any function or in a broken parse */
} Descent;

typedef struct {
    FunctionSide base, head; /* a subject's partner is the same function on the other side */
    Descent *descents;       /* for each of the head's */
} FunctionHistory;

/* The result belongs to `arena`. */
FunctionHistory descent_trace(const Lineage *lineage, Arena *arena);

static inline const ReviewFile *side_file(const FunctionSide *side, uint32_t position) {
    return &side->review->files.items[side->subjects.items[position].index];
}

static inline const FunctionFacts *side_function(const FunctionSide *side, uint32_t position) {
    uint32_t first = side->first[side->subjects.items[position].index];
    return &side_file(side, position)->facts->functions.items[position - first];
}
