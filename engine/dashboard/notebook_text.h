/* A notebook as people read it: its code without the JSON, the prose and the outputs. */
#pragma once

#include "base/str.h"

/* Each line keeps its number in the file, and is empty unless it holds code or starts a cell with code. The
 * result belongs to `arena`. For a file that is no notebook, it is `text`. */
Str notebook_text(const char *path, Str text, Arena *arena);
