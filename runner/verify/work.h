/* The steps of verify.c. */
#pragma once

#include "runner/verify/survey.h"
#include "runner/verify/verdict.h"
#include "runner/verify/verify.h"

typedef struct {
    const VerifyRequest *request;
    const Delta *delta;
    TestPolicy policy;
    Crossings crossings;
    ChangeSurvey survey;
    const TestRun **runs[CROSSING_COUNT];
    Evidence evidence;
    bool is_miscounted; /* so only the exit status counts */
    Verification *out;
    Arena *arena;
} Work;

/* Each fails if there is no sandbox. */
/* NULL on failure. `edits` are those of the crossing, or a variation on them. */
const TestRun *work_run(Work *work, Crossing crossing, EditList edits, RunOptions options, Error *err);
/* Sets `evidence.unproven` unless the tests load some of the changed source, and any hidden tests. */
bool work_prove_loading(Work *work, Error *err);
/* Runs the tests that decide the verdict once more, and lists those that answer otherwise in
 * `evidence.flaky`. */
bool work_confirm(Work *work, Error *err);

void work_gather_evidence(Work *work);
/* What the run showed, with the names that the new snapshot gives its tests. */
const Observation *work_observe(const Work *work, const TestRun *run);
/* Sets `telling`, `notes` and `consent`. */
void work_explain(Work *work, size_t ignored_suppressions);
