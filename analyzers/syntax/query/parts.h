/* What compiling a query and running it share. */
#pragma once

#include <tree_sitter/api.h>

#include "analyzers/syntax/query/query.h"

struct Query {
    const QueryText *text;
    TSQuery *engine;
    GuardedMemory memory;
};

/* guard_run, with tree-sitter allocating from `memory`. */
GuardOutcome query_guarded(GuardedMemory *memory, double seconds, void (*work)(void *context), void *context);
