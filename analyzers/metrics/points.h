/* What one decision adds to each measure of complexity. */
#pragma once

#include "model/outline.h"

uint32_t cyclomatic_points(const Decision *decision);
uint32_t cognitive_points(const Decision *decision);

/* Whether it is a structure that pays for being nested, and nests what is inside it. */
static inline bool decision_nests(const Decision *decision) {
    DecisionKind kind = decision->kind;
    return kind == DECISION_IF || kind == DECISION_CONDITIONAL || kind == DECISION_LOOP ||
           kind == DECISION_SWITCH || kind == DECISION_CATCH;
}
