#pragma once

#include "analyzers/syntax/roles.h"

/* Adds a collection region, in `arena`, for each run of one ROLE_COMMAND repeated with other arguments.
 * Clone detection knows a call by its brackets, so it cannot find these runs itself. */
void command_runs_collect(Outline *outline, const Syntax *syntax, Arena *arena);
