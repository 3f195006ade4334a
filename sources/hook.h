/* The pre-commit and pre-merge-commit hooks; results describe the first. A hook that was there before is kept
 * beside it, and still runs. */
#pragma once

#include "sources/project.h"

typedef struct {
    const char *path; /* of the hook */
    const char *kept; /* of the earlier hook that was set aside or put back, or NULL */
    bool changed;     /* false if there was no hook of ours to remove */
} HookResult;

/* `program` is where the hook looks for assay if it is not in PATH. Paths belong to `arena`. */
bool hook_install(HookResult *out, const Project *project, const char *program, bool warn_only, Arena *arena,
                  Error *err);
bool hook_uninstall(HookResult *out, const Project *project, Arena *arena, Error *err);
