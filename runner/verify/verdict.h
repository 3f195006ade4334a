/* From the results of the crossed runs to the verdict. A pure function. */
#pragma once

#include "base/pattern.h"
#include "model/verification.h"

typedef struct {
    /* For each crossing, its `repeats` runs. Crossings that are the same point to the same ones. In
     * NEW_CODE_OLD_TESTS, the test files whose change is allowed are the new ones. */
    const Observation *const *runs[CROSSING_COUNT];
    size_t repeats;
    bool expects_fix, gate_failed;
    bool has_allowed_files;    /* some changed test file is allowed to change */
    PatternList allowed_names; /* of tests that may change */
} Evidence;

Judgement verdict_judge(const Evidence *evidence, Arena *arena);
