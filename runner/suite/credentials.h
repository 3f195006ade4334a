/* The credentials that lie in a checkout, and that its tests must not see. */
#pragma once

#include "runner/job/job.h"
#include "sources/project.h"

typedef struct {
    const char *path; /* absolute */
    Str stand_in;     /* what the tests see there; `data` is NULL for no file */
} HiddenFile;

typedef Array(HiddenFile) HiddenFileList;

/* Git's configuration, and the ignored .env files that are not among `mounts`. The list belongs to `arena`.
 * Fails if the project cannot be listed. */
bool credentials_to_hide(HiddenFileList *out, const Project *project, MountList mounts, Arena *arena,
                         Error *err);
