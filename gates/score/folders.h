#pragma once

#include "gates/score/tally.h"

/* Fills `review->folders` from the tallies of its files, in `arena`. A folder takes in those below it. */
void folders_summarize(Review *review, const Tally *files, Arena *arena);
