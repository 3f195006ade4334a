/* Links each name to its variable. */
#pragma once

#include "analyzers/semantic/term.h"

/* Does nothing for a dialect without DIALECT_HAS_SCOPES. */
void scopes_resolve(const Code *code);
/* Whether the term follows the value of its first child as a pointer, which fails for null. */
bool term_dereferences(const Code *code, const Term *term);
/* How many mentions of the variable start before the offset. */
size_t mentions_before(const Variable *variable, uint32_t offset);
