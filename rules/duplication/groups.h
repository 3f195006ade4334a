/* What the two rules about copies share. A group of clones is one finding, shown at one of its places. */
#pragma once

#include "rules/comparison.h"

/* The finding of the review's group number `clone`, shown at its place number `own`. */
typedef Finding GroupFinding(const Review *review, uint32_t clone, size_t own, Arena *arena);

/* Reports each group of the one kind, at its first place in a reported file. */
void groups_report(const Check *check, bool are_similar, GroupFinding *describe);
/* Shows a new group at the last place that was added, so that an original comes before it. */
void groups_blame(Finding *finding, const Comparison *comparisons, size_t count, GroupFinding *describe,
                  Arena *arena);
