/* Coverage in words, for the reports that people read. The texts belong to `arena`. */
#pragma once

#include "model/review.h"

/* The totals, of the change if there is one. For a review that has coverage. */
const char *coverage_sentence(const Review *review, Arena *arena);
/* Where tests are wanted. In a change: its lines that did not run. Otherwise: the functions whose CRAP
 * score is high, worst first. Then the files that the reports lack. None without coverage. */
StringList coverage_gaps(const Review *review, Arena *arena);
const char *coverage_gaps_title(const Review *review);
