/* An outside tool that writes patches. It is the user's own, named on the command line, and so runs
 * outside the sandbox, with their environment. */
#pragma once

#include "base/error.h"
#include "base/str.h"

typedef struct {
    const char *command; /* for the shell */
    double seconds;      /* its time limit */
} Generator;

/* Runs it in `folder` with `input` as its standard input, and gives its standard output, in `arena`. Fails
 * unless it exits with 0 in time; the error is the cause. */
bool generator_run(Str *out, Generator generator, const char *folder, Str input, Arena *arena, Error *err);
