/* Adds files and their findings up into summaries. */
#pragma once

#include "gates/score/cost.h"

/* The sums that a Summary is derived from. */
typedef struct {
    double sums[METRIC_CAPACITY]; /* a maximum holds the maximum, and an average its numerator */
    AddedMetricList added;
    double clone_rule_lines; /* the code lines that duplicate-code covers */
    double function_lines;
    bool has_coverage;
    Burden burden;
} Tally;

/* A tally for each of the review's files, in `arena`. It is empty for a file that is not reported.
 * With `only_change` it counts the touched files, their added lines, and their edited functions. */
Tally *tally_files(const Review *review, bool only_change, Arena *arena);
/* The summary of the files that `selector` matches. */
Summary tally_summary(const Review *review, const Tally *files, const Selector *selector);
void tally_count_finding(Tally *tally, const Finding *finding, double minutes);
void tally_add(Tally *total, const Tally *part);
Summary tally_summarize(const Tally *tally);
