/* What works on this machine, found by trying it. */
#pragma once

#include "runner/job/result.h"

typedef struct {
    const char *name;
    bool works;
    const char *detail; /* what was found, or why it does not work */
    const char *advice; /* how to enable what is missing, or NULL */
    ControlSet enforced;
} Diagnosis;

typedef struct {
    Diagnosis backends[BACKEND_NONE];
    Array(Diagnosis) toolchains;
} HostReport;

/* `image` is NULL for the one that commands run in by default. All belongs to `arena`. */
HostReport doctor_examine(const char *image, Arena *arena);
