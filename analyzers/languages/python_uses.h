/* The ways in which Python code needs a name without spelling it as one. */
#pragma once

#include "analyzers/syntax/links.h"

/* For Language.refine. */
void python_find_hidden_uses(Links *links);
