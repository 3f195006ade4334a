/* The findings that other tools bring. They have no base to be compared with. */
#pragma once

#include "model/review.h"

/* Appends a finding for each of `review->tool_findings` whose rule is on, in `arena`. */
void tool_findings_judge(Review *review, Arena *arena);
/* In a change, makes those old that are in the baseline or on lines that are unchanged, moved or
 * reformatted. After changed_lines_find. */
void tool_findings_settle(Review *review);
/* Gives the base the old ones too, in `arena`, or its totals and score would always seem the better. */
void tool_findings_backdate(Review *base, const Review *head, Arena *arena);
