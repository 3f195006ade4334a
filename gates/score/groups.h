/* The summaries of groups of files: folders, and what each owner has. */
#pragma once

#include "gates/score/tally.h"

/* Fills `review->folders` and `review->owners` from the tallies of its files, in `arena`. A folder takes in
 * those below it. A clone or a cycle counts once in each group that has a part of it, as it would in a review
 * of that group alone. */
void groups_summarize(Review *review, const Tally *files, Arena *arena);
