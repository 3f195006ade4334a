/* Writes the call that reaches a hit from the top of its file. */
#pragma once

#include "model/hit.h"

/* Its arguments are left to the reader. For a nested function it is a call of the outermost one. NULL if no
 * name leads there. The hit must be one that was sought at a place. The text belongs to `arena`. */
const char *hit_call(const Hit *hit, Arena *arena);
