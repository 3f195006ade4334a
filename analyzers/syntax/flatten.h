/* The one walk over tree-sitter's own tree. */
#pragma once

#include "analyzers/syntax/roles.h"

struct TSTree;

/* Fills the nodes, comments and errors of `syntax`, in `arena`. Roles are left empty. */
void flatten_tree(Syntax *syntax, const struct TSTree *tree, const RoleTable *roles, Arena *arena);
