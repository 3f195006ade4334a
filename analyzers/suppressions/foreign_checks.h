/* Other tools' names for the checks that assay has. */
#pragma once

#include "base/arena.h"
#include "base/str.h"

/* The ids of the rules that `text` names by another tool's word, space-separated and NUL-terminated, in
 * `arena`. */
Str foreign_checks_translate(Str text, Arena *arena);
