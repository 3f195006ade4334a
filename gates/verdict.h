#pragma once

#include "model/review.h"

/* Fills the review's summaries, its gate results and `passed`, in `arena`. Where there are bases,
 * whose findings are all old, a project gate fails only if its value is worse than in each. */
void verdict_decide(Review *review, const Review *bases, size_t base_count, Arena *arena);
