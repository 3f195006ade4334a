/* Runs the rules over a review, and keeps its list of findings in order. */
#pragma once

#include "rules/rules.h"

/* Fills `review->findings` from its files and clones, in `arena`. Every finding starts as new. */
void findings_collect(Review *review, Arena *arena);
/* Sorts the findings by place, and gives each its fingerprint. */
void findings_finish(Review *review, Arena *arena);
/* Drops the findings and clones that touch no reported file, and the suppressions that are not new. */
void findings_narrow(Review *review, Arena *arena);
