/* What differs between two of Git's trees. Folders that are the same in both are not read. */
#pragma once

#include "sources/git/repository.h"

/* A side that lacks the path has no id. */
typedef struct {
    GitEntry before, after;
} Difference;

typedef Array(Difference) DifferenceList;

/* A NULL tree is empty. The list belongs to `arena`, and both sides of each item have the path. Fails if
 * a tree is missing or damaged. */
bool trees_compare(DifferenceList *out, Repository *repository, const char *before, const char *after,
                   Arena *arena, Error *err);
