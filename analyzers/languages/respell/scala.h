#pragma once

#include "base/str.h"

/* For Language.respell. */
Str scala_respell(Str text, Arena *arena);
