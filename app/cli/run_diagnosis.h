/* The causes of a run that failed. */
#pragma once

#include "app/cli/run_job.h"
#include "runner/diagnose/diagnoser.h"
#include "runner/log/lines.h"
#include "runner/sandbox/sandbox.h"

/* It must not be moved. */
typedef struct {
    RunObserver shown;
    Diagnoser *diagnoser;
    LineReader streams[2];
} RunDiagnosis;

/* An observer that does what `shown` does, and reads along. Call run_diagnosis_finish afterwards. */
RunObserver run_diagnosis_start(RunDiagnosis *diagnosis, RunObserver shown);
/* The result belongs to `arena`, and is empty for a run that went well. */
Diagnoses run_diagnosis_finish(RunDiagnosis *diagnosis, const RunRequest *request, const RunResult *result,
                               Arena *arena);
