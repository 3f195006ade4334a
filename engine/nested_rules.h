/* Finds the rule files in a project's subfolders. */
#pragma once

#include "sources/snapshot.h"

/* Their paths from the top, each after those above it, in `arena`. A NULL snapshot is the disk, of which only
 * as much is listed as a review would. */
StringList nested_rule_files(const Project *project, const Snapshot *snapshot, Arena *arena);
