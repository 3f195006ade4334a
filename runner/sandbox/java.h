/* Java ties a file's name to its public type, and is started by the name of a class. */
#pragma once

#include "base/str.h"

typedef struct {
    const char *file, *main_class;
} JavaNames;

/* `file` is kept unless the source has a public type. The names belong to `arena`. */
JavaNames java_names(Str source, const char *file, Arena *arena);
