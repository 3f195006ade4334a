/* The two snapshots that are compared, as the files in which they differ. */
#pragma once

#include "runner/patch/version.h"
#include "sources/change.h"

typedef struct {
    Snapshot disk;
    Change change;    /* the old snapshot as the first base, and the working tree as the head */
    EditList edits;   /* from the old snapshot to the new one */
    const char *name; /* as in "the patch" */
    StringList notes; /* on what could not be taken back to the old snapshot */
} Delta;

/* All belong to `arena`. */
/* The merge base of HEAD and `revision`, in the work tree around the current folder. Fails if there is none.
 */
bool delta_find_base(const char **out, const char *revision, Arena *arena, Error *err);
/* The working tree against itself. */
bool delta_open(Delta *out, const Project *project, bool with_ignored, Arena *arena, Error *err);
/* Makes the old snapshot the merge base of HEAD and `revision`. Fails if that cannot be read. */
bool delta_reach_back(Delta *delta, const char *revision, Arena *arena, Error *err);
/* `delta` with further edits, which start from the working tree, made to its new snapshot. */
Delta delta_with_patch(Delta delta, EditList patch, Arena *arena);
