/* From the results of the crossed runs to the verdict. A pure function. */
#pragma once

#include "base/pattern.h"
#include "runner/verify/names.h"

typedef struct {
    /* For each crossing, its `repeats` runs. Crossings that are the same point to the same ones. In
     * NEW_CODE_OLD_TESTS, the test files whose change is allowed are the new ones. */
    const Observation *const *runs[CROSSING_COUNT];
    size_t repeats;
    bool expects_fix, gate_failed;
    bool has_allowed_files;    /* some changed test file is allowed to change */
    PatternList allowed_names; /* of tests that may change */
    StringList must_fix;       /* patterns of names */
    TestIndex index;           /* of the tests in the changed files */
    TestFaultList weakenings;  /* in their text, and in no file that may change */
    bool changes_only_tests;   /* or comments, or prose */
    bool keeps_test_data;      /* so a test that was not edited checks what it did */
    StringList idle;  /* new tests that assert nothing, and fail on the old code only for a missing name */
    StringList flaky; /* as a rerun showed */
    const char *unproven; /* why the runs may not have tried the change, or NULL */
} Evidence;

/* By its whole name, its file, or its last part. */
bool patterns_name_test(const PatternList *patterns, const char *name, Arena *arena);
Judgement verdict_judge(const Evidence *evidence, Arena *arena);
