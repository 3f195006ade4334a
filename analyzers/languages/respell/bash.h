/* Some grammars reject valid code, and lose the rest of the file with it. Each function here rewrites
 * such code into forms that its grammar takes, with the same control flow. The result has the size of
 * `text`, so that offsets hold, and belongs to `arena`. */
#pragma once

#include "base/str.h"

Str respell_bash(Str text, Arena *arena);
