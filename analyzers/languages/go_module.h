#pragma once

#include "base/str.h"

/* The module path that the text of a go.mod declares, in `arena`; empty if there is none. */
Str go_module_name(Str text, Arena *arena);
