/* Findings to a ranked list of things to do. */
#pragma once

#include "engine/dashboard/advice.h"

enum { QUICK_MINUTES = 15 };

/* Fills `fix_first` and `quick_wins` with at most `most` each, in `arena`, by the churn that `advice` has. */
void fixes_rank(Advice *advice, const Review *review, size_t most, Arena *arena);
