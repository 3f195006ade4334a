/* What the complexity rules charge for each decision. It is what the metric counts, but nothing for what
 * costs a reader nothing: see docs/metrics.md. */
#pragma once

#include "model/facts.h"

typedef struct {
    uint32_t points[CHARGE_COUNT];
} DecisionCharge;

/* One for each of the outline's decisions, in `arena`. */
const DecisionCharge *charges_of(const Outline *outline, Arena *arena);
