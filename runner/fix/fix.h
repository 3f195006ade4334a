/* Looks for a patch that verifies. Nothing here writes to the project. */
#pragma once

#include "runner/fix/generator.h"
#include "runner/verify/verify.h"

typedef struct {
    VerifyRequest verify; /* without a tester's `run`, nothing is verified */
    Generator generator;  /* its command may be NULL */
    size_t attempts;      /* for the built-in fixes, and again for the generator */
} FixRequest;

/* The result belongs to `run` and to `arena`, which must not be the run's. Fails as `verify` does. */
bool fix_find(FixResult *out, const FixRequest *request, Run *run, Arena *arena, Error *err);
