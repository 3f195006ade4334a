#pragma once

#include "base/str.h"

/* For Language.respell. */
Str respell_swift(Str text, Arena *arena);
