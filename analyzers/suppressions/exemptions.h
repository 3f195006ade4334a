/* What teams have written to exempt code from another tool's check, where assay has the same one. */
#pragma once

#include "base/arena.h"
#include "base/str.h"

/* The line with each such marker misspelt, and no column moved. It is `line` itself, or belongs to `arena`.
 */
Str exemptions_spoil(Str line, Arena *arena);
