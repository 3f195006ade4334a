#include "report/formats/badge.h"

#include "base/buffer.h"
#include "model/score.h"

extern const char *const embedded_badge_svg;

void badge_write(FILE *stream, const Summary *summary) {
    /* White on each has a contrast of at least 4.5. */
    static const char *const colours[] = {"#1a7f37", "#4d7c0f", "#946800", "#bc4c00", "#cf222e"};
    Arena arena = {0};
    double score = summary->values[METRIC_SCORE];
    const char *grade = score_grade(score);
    Str text = str_replace(&arena, str_of(embedded_badge_svg), "@GRADE@", grade ? grade : "–");
    text = str_replace(&arena, text, "@SCORE@", grade ? arena_printf(&arena, "%.10g", score) : "");
    text = str_replace(&arena, text, "@COLOUR@",
                       grade ? colours[min_size((size_t)(grade[0] - 'A'), COUNT(colours) - 1)] : "#57606a");
    fputs(text.data, stream);
    arena_free(&arena);
}
