/* Which function names another. A part that was split off is known by the call that took its place. */
#pragma once

#include "base/map.h"
#include "model/facts.h"

/* Notes `caller` under each name in its function. Each `scope` has callers of its own. */
void callers_add(Map *callers, uint64_t scope, const Facts *facts, const FunctionFacts *function,
                 uint32_t caller);
/* The last that was noted under the function's name, or NO_INDEX. */
uint32_t callers_find(const Map *callers, uint64_t scope, const Facts *facts, const FunctionFacts *function);
