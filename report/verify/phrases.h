/* Phrases that the formats of a verification share. Results belong to `arena`, and are not escaped. */
#pragma once

#include "model/verification.h"

/* The heading of each list of tests; NULL for one that only JSON has. */
extern const char *const test_list_titles[TEST_LIST_COUNT];

/* "passed", "failed (exit code 1)", "time_limit". */
const char *ending_text(Arena *arena, const TestRun *run);
/* "12 passed, 1 failed", or that there is only the exit status. */
const char *tally_text(Arena *arena, const TestRun *run);
/* "src/a.py:3 in f"; NULL if the frame has no path. */
const char *place_text(Arena *arena, const Frame *frame);
const char *command_text(Arena *arena, StringList words);
StringList fault_lines(Arena *arena, TestFaultList faults);
const char *mutants_text(Arena *arena, const MutantCounts *counts);

#define FAULTS_TITLE "In the text of the tests"
#define UNLOADED_TITLE "Changed, and loaded by no test"
