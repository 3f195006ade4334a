/* Findings that carry on a baseline's entry under another name and with another body. */
#pragma once

#include "gates/baseline/baseline.h"

/* `owners` holds indexes of the review's findings, and `partners` the entry of each, or NO_INDEX. Fills
 * in those of functions that were renamed and edited, or split off. Returns, in `arena`, for each
 * entry whether parts were split off its function. */
const bool *baseline_find_successors(uint32_t *partners, IndexList owners, const Baseline *baseline,
                                     const Review *review, Arena *arena);
