/* The snapshots on the two sides of a change. */
#pragma once

#include "sources/snapshot.h"

typedef struct {
    Snapshot head;
    Array(Snapshot) bases; /* at least one: empty before a first commit, several during a merge */
    StringList commits;    /* of the bases that have one */
} Change;

/* All belong to `arena`, and fail outside Git or if a commit is missing, saying how to get it. */
/* The index against HEAD. Fails while a conflict is unresolved. */
bool change_staged(Change *out, const Project *project, Arena *arena, Error *err);
/* `disk` against the merge base of HEAD and `revision`. */
bool change_since(Change *out, Snapshot disk, const char *revision, Arena *arena, Error *err);
/* The commit `until` against its merge base with `since`. With a NULL `since` there is no base. */
bool change_until(Change *out, const Project *project, const char *since, const char *until, Arena *arena,
                  Error *err);
bool snapshot_of_revision(Snapshot *out, const Project *project, const char *revision, Arena *arena,
                          Error *err);
