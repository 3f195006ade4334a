/* Tells when a project's files, or its branch, have changed. */
#pragma once

#include "sources/snapshot.h"

typedef struct {
    Snapshot disk;      /* listed after the watch began */
    int descriptor;     /* readable when something may have changed; -1 if nothing is watched */
    StringList folders; /* by their number in the kernel; NULL for Git's own */
    bool is_partial;    /* the system's limit on watches was reached */
} Watch;

/* The watch belongs to `arena`. Call watch_stop whether this succeeds or not. Fails like snapshot_of_disk. */
bool watch_start(Watch *out, const Project *project, bool with_ignored, Arena *arena, Error *err);
/* Whether something that bears on a review has changed since the last call. It never waits. */
bool watch_has_change(const Watch *watch);
void watch_stop(Watch *watch);
