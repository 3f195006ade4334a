/* Runs the rules over a review, and keeps its list of findings in order. */
#pragma once

#include "model/earlier.h"
#include "rules/rules.h"

/* For each file, the findings of the rules that limit a number of each function. It needs only the files'
 * facts. `before` is the result for the earlier review. */
const FindingList *findings_over_limits(const Review *review, const Earlier *earlier,
                                        const FindingList *before, Arena *arena);
/* Starts the review's findings with those, and applies the other rules. */
void findings_collect(Review *review, const FindingList *over_limits, Arena *arena);
/* Sorts the findings by place, and gives each its fingerprint. */
void findings_finish(Review *review, Arena *arena);
/* Drops the findings and clones that touch no reported file, and the suppressions that are not new. */
void findings_narrow(Review *review, Arena *arena);
/* Tells each finding in a notebook its cell, also in its message. Call it once. */
void findings_name_cells(Review *review, Arena *arena);
