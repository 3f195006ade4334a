/* Follows the paths through a function, and marks the terms at which one contradicts itself.
 *
 * Paths that agree on what a finding could be about, such as which variables are unset or null, are merged
 * where they meet, and keep only what both know. So there are few, and the work grows with the function's
 * size. What only some paths believe is no finding behind a test that might tell them apart. */
#pragma once

#include "analyzers/semantic/flow/callees.h"

typedef struct Flow Flow;

/* It belongs to the code's arena, and serves all its functions. */
Flow *flow_open(const Code *code, Callees *callees);
/* Sets `anomaly` and `origin` in the function's own terms. Does nothing if its flow is unclear. */
void flow_follow(Flow *flow, Term *function);
