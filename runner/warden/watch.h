#pragma once

#include "runner/warden/counters.h"
#include "runner/warden/link.h"

/* Runs one step to its end, passing on its input, output and usage. No process of it is left. Returns
 * whether it succeeded. */
bool watch_step(const Plan *plan, StepKind step, const Counters *counters, Link *link, Arena *arena);
