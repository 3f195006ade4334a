#pragma once

#include "analyzers/languages/c_family/skeleton.h"
#include "analyzers/syntax/roles.h"

/* Adds the skeleton's unreachable statements to the outline, in `arena`, unless a macro could explain them.
 */
void c_take_dead_code(Outline *outline, const Skeleton *skeleton, const Syntax *syntax, Arena *arena);
