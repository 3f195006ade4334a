/* What findings cost: minutes of debt, and lines that weigh on a part of the score. */
#pragma once

#include "model/review.h"
#include "model/score.h"

typedef struct {
    double lines[SCORE_PART_COUNT];          /* weighted, for each of `score_parts` */
    double lines_of_tests[SCORE_PART_COUNT]; /* likewise; they count only where there is no other code */
    double test_code_lines, lost_lines;
    double copyable_lines; /* what duplication is a share of: all code but the tests that may repeat */
} Burden;

/* The part of the score that it lowers, or NULL. */
const ScorePart *finding_part(const Finding *finding);
/* The estimated time to fix it, in whole minutes. */
double finding_minutes(const Review *review, const Finding *finding);
/* The part of that which the change added, or the growth since the baseline. */
double finding_added_minutes(const Review *review, const Finding *finding);
/* Its weighted lines, scaled so that those of different parts can be compared. */
double finding_gravity(const Review *review, const Finding *finding);
/* A burden for each of the review's files, in `arena`. Exact and renamed clones are not in it, since
 * their lines are counted anyway. With `only_change`, no finding weighs on more lines than were added. */
Burden *burden_files(const Review *review, bool only_change, Arena *arena);
void burden_add(Burden *total, const Burden *part);
/* Sets the score and its parts from the burden and the summary's own lines and duplication. They are
 * NAN where nothing was measured. */
void burden_score(Summary *summary, const Burden *burden);
