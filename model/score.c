#include "model/score.h"
#include <math.h>

enum { HOUR = 60, WORKING_DAY = 8 * HOUR };

const ScorePart score_parts[SCORE_PART_COUNT] = {
    {METRIC_COMPLEXITY_SCORE, "Complexity", 0.4},      {METRIC_DUPLICATION_SCORE, "Duplication", 0.25},
    {METRIC_DEAD_CODE_SCORE, "Dead code", 0.1},        {METRIC_COUPLING_SCORE, "Coupling", 0.1},
    {METRIC_ARCHITECTURE_SCORE, "Architecture", 0.15}, {METRIC_BUG_SCORE, "Bugs", 0.15},
};

const char *const grade_names[GRADE_COUNT] = {"A", "B", "C", "D", "F"};
const double grade_floors[GRADE_COUNT] = {90, 80, 70, 60, 0};

const char *score_grade(double score) {
    if (isnan(score))
        return NULL;
    size_t grade = 0;
    while (grade + 1 < GRADE_COUNT && score < grade_floors[grade])
        grade++;
    return grade_names[grade];
}

const char *debt_text(double minutes, Arena *arena) {
    double hours = floor(minutes / HOUR), rest = minutes - hours * HOUR;
    if (minutes >= 2 * WORKING_DAY)
        return arena_printf(arena, "%.0f days", minutes / WORKING_DAY);
    if (hours == 0)
        return arena_printf(arena, "%.0f min", rest);
    return rest == 0 ? arena_printf(arena, "%.0f h", hours)
                     : arena_printf(arena, "%.0f h %.0f min", hours, rest);
}
