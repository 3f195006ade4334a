/* Change coupling: the pairs of files that are usually edited in the same commit. */
#pragma once

#include "base/map.h"
#include "model/advice.h"

/* Start with (Couplings){.positions.arena = arena}. */
typedef struct {
    Map positions;
    CoupleList pairs;
} Couplings;

/* `files` are those that one commit edited. */
void couplings_count(Couplings *couplings, IndexList files);
/* The pairs that are close enough, most telling first. Call it once the churn is complete. */
CoupleList couplings_rank(const Couplings *couplings, const Review *review, const Churn *churn, Arena *arena);
