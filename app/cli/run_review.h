/* `assay run --review`. */
#pragma once

#include "app/cli/run_job.h"

typedef struct {
    Str report; /* in the format of the run; empty if no review was asked for */
    bool passed;
} CodeReview;

/* A file is reviewed by its project's rules, and a snippet by the default ones. */
bool review_requested_code(CodeReview *out, const RunRequest *request, const Arguments *arguments,
                           Error *err);
