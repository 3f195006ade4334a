#pragma once

#include "base/str.h"

/* The linker's hash of this program, which changes with any of its code. Empty if it has none. */
Str build_id(void);
