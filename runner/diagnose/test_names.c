/* The lines by which test tools say whose failure follows. */
#include "runner/diagnose/draft.h"

static const struct {
    const char *pattern;
    size_t part;
} headings[] = {
    {"__%s ERROR collecting %s __%s", 1},
    {"__%s %s __%s", 1},
    {"FAIL: %s", 0},
    {"ERROR: %w (%s)", 0},
    {"%_--- FAIL: %w %s", 0},
    {"---- %w stdout ----", 0},
    {"  ● %s", 0},
    {" FAIL  %s", 0},
    {"%_not ok %d - %s", 1},
    {"%_not ok %d %s", 1},
    {"  %d) %s", 1},
    {"%d) %w", 1},
    {"[ERROR] %w %_Time elapsed: %s", 0},
    {"[ERROR] %w -- Time elapsed: %s", 0},
    {"  Failed %s [%s", 0},
    {"[ RUN      ] %s", 0},
};

Str test_announced(Str line) {
    Match found;
    if (str_ends(line, " FAILED") && str_contains(line, " > ") && !str_starts(line, ">"))
        return str_slice(line, 0, line.size - strlen(" FAILED"));
    for (size_t i = 0; line.size && is_among(line.data[0], "_FE- n[0123456789") && i < COUNT(headings); i++)
        if (match(&found, line, headings[i].pattern))
            return found.part[headings[i].part];
    return NO_TEXT;
}
