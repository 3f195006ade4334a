/* Turns a job into a plan for one back end, and starts the warden that is to get it. */
#pragma once

#include "base/process.h"
#include "runner/sandbox/container.h"
#include "runner/warden/wire.h"

/* What stands around the reasons why no back end worked. */
#define NO_SANDBOX "no sandbox could be started, so nothing was run. "
#define SEE_DOCTOR " `assay doctor` says what to enable."

typedef struct {
    Plan plan;
    Process process; /* the warden, or the engine that runs it; its `input` is the wire */
    Container container;
    bool knows_plan;      /* otherwise it waits for it on the wire */
    bool is_job_at_fault; /* for a failure to start, which another back end would not mend */
} Launch;

/* On failure nothing is left to end. */
bool launch_start(Launch *out, const Job *job, Backend backend, Arena *arena, Error *err);
/* Waits for the warden, after killing it unless the end `is_orderly`, and removes all that was made for it.
 * Returns what the warden or the engine complained of, for a run that went wrong. */
const char *launch_end(Launch *launch, bool is_orderly, Arena *arena);
