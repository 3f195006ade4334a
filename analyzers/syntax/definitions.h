#pragma once

#include "analyzers/syntax/language.h"

/* Adds the tree's functions and scopes to the outline, in `arena`. Afterwards exactly the nodes
 * that are functions of their own have ROLE_FUNCTION, and their bodies do not have ROLE_BODY. */
void definitions_collect(Outline *outline, Syntax *syntax, const Language *language, Arena *arena);
/* For Language.describe: names it by the text from one node to another. */
void function_set_name(OutlineFunction *function, const Syntax *syntax, NodeId first, NodeId last);
