/* What a test suite needs in the sandbox: its tools, their packages, and the options that make them name
 * each test. */
#pragma once

#include "runner/job/job.h"

/* Has the job run `command` in `here`, which lies in `top`. Its own variables and mounts have the last word.
 * With `may_overlay`, the tools may write to throwaway layers over their caches. */
void job_set_environment(Job *job, StringList command, const char *top, const char *here, bool may_overlay,
                         Arena *arena);
