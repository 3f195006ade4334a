/* Evaluates an expression in the scope of one of a project's files. */
#pragma once

#include "runner/job/result.h"

enum { LONGEST_CALL = 32 * 1024 };

typedef struct {
    const char *top;  /* of the project, which is mounted read-only */
    const char *path; /* from there */
    const char *language;
    const char *name; /* qualified, of the function that a call of only "(ARGUMENTS)" is to */
    const char *expression;
} Call;

/* Call it after the limits are set. The result's `reply` is then the value, as its language shows it.
 * Fails for a language that cannot be called into. */
bool job_set_call(Job *job, const Call *call, Arena *arena, Error *err);
/* The member `value`: the reply, or null if there is none. */
void result_write_value(JsonWriter *json, const RunResult *result);
