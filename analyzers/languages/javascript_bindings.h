#pragma once

#include "analyzers/syntax/links.h"

/* Fills the outline's `bindings`, once it has its imports. */
void javascript_find_bindings(Links *links);
