#pragma once

#include "model/review.h"

/* The groups of files that import each other in a circle, among those that `rule` covers. Each
 * has its shortest cycle through a reported file, if it has such a file. All belongs to `arena`. */
CycleGroupList cycle_groups_find(const Review *review, const Rule *rule, Arena *arena);
/* The shortest cycle within the cycle group that starts with `edge`, in `arena`. */
IndexList cycle_through(const Review *review, const CycleGroup *cycle_group, uint32_t edge, Arena *arena);
