/* What a test suite needs in the sandbox: its tools, their packages, and the options that make them name
 * each test. */
#pragma once

#include "runner/job/job.h"
#include "sources/project.h"

typedef struct {
    StringList command;
    StringList only; /* the tests that matter, or none for all */
    const Project *project;
    const char *here; /* absolute */
    bool may_overlay; /* the tools may write to throwaway layers over their caches */
} TestSetting;

/* Has the job run the command. Its own variables and mounts have the last word. True if a tool was told to
 * run only some tests. */
bool job_set_environment(Job *job, const TestSetting *setting, Arena *arena);
