#pragma once

#include "analyzers/syntax/roles.h"

/* Appends the tree's unreachable statements to `list`, in no order, in `arena`. */
void flow_collect(DeadCodeList *list, const Syntax *syntax, Arena *arena);

/* For a table's `when`. */
bool is_last_named(const Syntax *syntax, NodeId node);
