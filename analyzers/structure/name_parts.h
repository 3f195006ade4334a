/* The pieces from which a file may put a function's name together: `do_##name`, "on_" + event. */
#pragma once

#include "base/map.h"
#include "model/outline.h"

/* The result belongs to `arena`. */
Map name_parts_collect(const Outline *outline, Arena *arena);
/* Whether one of the parts could have gone into `name`. */
bool name_may_be_assembled(const Map *parts, Str name);
