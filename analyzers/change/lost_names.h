/* A change that removes an import or a definition causes errors on lines that it did not touch. */
#pragma once

#include "analyzers/change/reformatting.h"

/* For each of the file's `lines`, whether it uses a name that `before` defined and `lines` do not. In
 * `arena`. */
bool *lost_names_find(TextLines before, TextLines lines, Arena *arena);
