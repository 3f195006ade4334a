/* What the text of a change shows, before anything runs. */
#pragma once

#include "analyzers/testing/diff.h"
#include "runner/verify/crossing.h"

typedef struct {
    TestDiff diff;
    StringList sources; /* the source files, other than tests, that now do something else */
    bool changes_code;  /* those, or a file that they may read */
    bool changes_test_data;
} ChangeSurvey;

/* The result belongs to `arena`. */
ChangeSurvey survey_change(EditList edits, const Crossings *crossings, Arena *arena);
