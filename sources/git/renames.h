/* Which of the files that a commit added are files that it removed, under a new name. */
#pragma once

#include "sources/git/tree_diff.h"

/* Joins each such pair into one difference, whose sides have different paths. Like Git, it takes a file
 * with the same bytes, else the one most alike that shares half of its lines. Works in `scratch`. Fails
 * if a blob is missing. */
bool renames_join(DifferenceList *list, Repository *repository, Arena *scratch, Error *err);
