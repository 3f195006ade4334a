#pragma once

#include "analyzers/syntax/roles.h"

/* Appends the tree's decisions to `list`, in `arena`. Nesting starts again in each ROLE_FUNCTION. */
void decisions_collect(DecisionList *list, const Syntax *syntax, Arena *arena);
