/* The score, its parts and the grade. They are numbers of a Summary; docs/score.md has the formulas. */
#pragma once

#include "model/finding.h"

typedef struct {
    Metric metric;
    const char *label; /* "Dead code" */
    double weight;     /* its exponent in the product that is the score */
} ScorePart;

extern const ScorePart score_parts[SCORE_PART_COUNT];

enum { GRADE_COUNT = 5 };

/* Best first, with the lowest score of each. */
extern const char *const grade_names[GRADE_COUNT];
extern const double grade_floors[GRADE_COUNT];

/* "A" from 90, "B" from 80, "C" from 70, "D" from 60, else "F". NULL for NAN. */
const char *score_grade(double score);
/* As in "45 min", "3 h 20 min" or "12 days", of eight hours each. Belongs to `arena`. */
const char *debt_text(double minutes, Arena *arena);
