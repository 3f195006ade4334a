/* Runs a test command in the sandbox, on a throwaway view of the project. */
#pragma once

#include "runner/job/job.h"
#include "runner/results/tester.h"

/* For a real test suite, where those of `assay run` are for a snippet. */
extern const Limits suite_limits;

/* `job` gives the limits, the back end and any further mounts and variables. The tester belongs to `arena`.
 * While it runs, a signal that would end this process first lets it clear up. */
Tester sandbox_tester(Job job, StringList command, Arena *arena);
