/* Looks for a patch that verifies. Nothing here writes to the project. */
#pragma once

#include "runner/fix/generator.h"
#include "runner/verify/verify.h"

typedef struct {
    VerifyRequest verify; /* without a tester's `workspace`, nothing is verified */
    Generator generator;  /* its command may be NULL */
    size_t attempts;      /* for the built-in fixes, and again for the generator */
} FixRequest;

/* The result belongs to `workspace` and to `arena`, which must not be the workspace's. Fails as `verify`
 * does. */
bool fix_find(FixResult *out, const FixRequest *request, Workspace *workspace, Arena *arena, Error *err);
