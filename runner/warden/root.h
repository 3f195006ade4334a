/* The file system that a program of the native back end sees: an empty root with the plan's mounts. */
#pragma once

#include "runner/warden/wire.h"

/* The user and group that the program has inside. */
enum { INNER_ID = 1000 };

/* Detaches a copy of the mounts at `path`, with the caller's rights. Returns a descriptor, or -1. */
int root_copy_tree(const char *path);
/* Builds the root and enters it. `trees` has one copy for each mount. Returns whether the sockets in the
 * views are out of reach. */
bool root_enter(const Plan *plan, const int *trees, Arena *arena);
