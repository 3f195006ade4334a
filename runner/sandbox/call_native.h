/* The compile step of a call into C, C++ or Go. */
#pragma once

#include "runner/sandbox/call.h"

/* Both replace the step that job_set_source made. */
void job_compile_c_call(Job *job, const Call *call, Arena *arena);
void job_compile_go_call(Job *job, const Call *call, Arena *arena);
