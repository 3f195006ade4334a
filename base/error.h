/* A function that can fail returns false and fills the caller's Error. The message names the
 * cause, the place and the way out. It may quote untrusted text, so escape it when printing. */
#pragma once

#include <stdbool.h>

#include "base/arena.h"

typedef struct {
    char message[2048];
} Error;

void error_set(Error *err, const char *format, ...) PRINTF_LIKE(2);

/* Fills the error and is false, for `return fail(err, ...)`. */
#define fail(...) (error_set(__VA_ARGS__), false)
