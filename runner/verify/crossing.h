/* Tells the tests of a change from its code, to give each side's tests to the other's code. */
#pragma once

#include "model/settings.h"
#include "model/verification.h"
#include "runner/patch/version.h"

typedef struct {
    /* Every changed file, with its version in that crossing as its `after`. */
    EditList files[CROSSING_COUNT];
    Array(bool) is_test; /* for each of the edits: the whole file is */
    bool has_allowed_files;
    StringList notes; /* on what could not be crossed */
} Crossings;

typedef struct {
    const Settings *settings;
    StringList command;
    bool allows_all;     /* changes to tests */
    PatternList allowed; /* or to those in these files */
    EditList hidden;     /* tests that are no part of the change */
} TestPolicy;

/* The result belongs to `arena`. */
Crossings crossings_of(EditList edits, const TestPolicy *policy, Arena *arena);
bool crossings_are_same(const Crossings *crossings, Crossing a, Crossing b);
