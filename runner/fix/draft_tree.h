/* A copy of the project, for a generator to work in. */
#pragma once

#include "runner/patch/version.h"
#include "sources/snapshot.h"

/* Gives the copy's path, in `arena`. Call draft_tree_remove if this gives one, whether it succeeds or not. */
bool draft_tree_make(const char **out, const char *top, Arena *arena, Error *err);
/* Where it differs from the project, but for ignored files and tools' own. The result belongs to `arena`. */
bool draft_tree_edits(EditList *out, const char *copy, const Snapshot *disk, Arena *arena, Error *err);
void draft_tree_remove(const char *copy, Arena *arena);
