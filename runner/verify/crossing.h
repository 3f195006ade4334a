/* Tells the tests of a change from its code, to give each side's tests to the other's code. */
#pragma once

#include "model/settings.h"
#include "runner/patch/version.h"
#include "runner/verify/verdict.h"

typedef struct {
    /* Every changed file, with its version in that crossing as its `after`. */
    EditList files[CROSSING_COUNT];
    bool has_allowed_files;
    StringList notes; /* on what could not be crossed */
} Crossings;

typedef struct {
    const Settings *settings;
    StringList command;
    bool allows_all;     /* changes to tests */
    PatternList allowed; /* or to those in these files */
} TestPolicy;

/* The result belongs to `arena`. */
Crossings crossings_of(EditList edits, const TestPolicy *policy, Arena *arena);
bool crossings_are_same(const Crossings *crossings, Crossing a, Crossing b);
