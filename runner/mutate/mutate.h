/* What the tests do not pin down in a change. */
#pragma once

#include "engine/workspace.h"
#include "runner/results/tester.h"

typedef struct {
    Tester tester;
    const Snapshot *disk;
    EditList edits;       /* that make the new snapshot */
    EditList old_code;    /* the same files, with the old code and the new tests */
    StringList sources;   /* the files to mutate */
    const TestRun *usual; /* of the new snapshot */
    StringList likeliest; /* tests, to try first */
    size_t budget;
} MutationJob;

/* Appends a finding for each that no test notices, in `arena`. Fails without a sandbox or libgit2. */
bool mutants_try(ObservedList *survivors, MutantCounts *counts, const MutationJob *job, Arena *arena,
                 Error *err);
