/* The block whose move into a function of its own would help most. */
#pragma once

#include "analyzers/metrics/charges/charges.h"
#include "model/explanation.h"

/* "if", "loop" and so on. */
const char *construct_name(DecisionKind kind);
/* `charges` are the outline's. `arena` takes scratch memory. */
Extraction extraction_find(const Outline *outline, const DecisionCharge *charges, uint32_t function,
                           Charge charge, Arena *arena);
