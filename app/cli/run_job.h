/* The command line of `assay run`, as a job. */
#pragma once

#include "app/cli/arguments.h"
#include "runner/sandbox/box.h"

typedef struct {
    Job job;
    Box box;                 /* locked, if its `id` is set */
    int input;               /* for the program */
    const char *source_path; /* NULL for a snippet or a command */
} RunRequest;

/* A job with the back end and the surroundings that the options give, and nothing to run yet. */
bool run_job_read(Job *out, const Arguments *arguments, Error *err);
/* Call run_request_close whether this succeeds or not. */
bool run_request_open(RunRequest *out, const Arguments *arguments, Error *err);
void run_request_close(RunRequest *request);

/* A job with nothing to run yet, by --backend, --image, --strict, --user and the limits. Refuses
 * `--backend none`. */
bool read_sandbox_flags(Job *out, const Arguments *arguments, Error *err);
