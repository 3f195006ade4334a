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

/* A sentence on why no call into the file can run, or NULL. */
const char *call_obstacle(const char *path, const char *language, Arena *arena);
/* Call it after the limits are set. The result's `reply` is then the value, as its language shows it.
 * Fails if there is an obstacle. */
bool job_set_call(Job *job, const Call *call, Arena *arena, Error *err);
/* The member `value`: the reply, or null if there is none. */
void result_write_value(JsonWriter *json, const RunResult *result);
