/* G. Ann Campbell's cognitive complexity. */
#include "analyzers/analyzer.h"
#include "analyzers/metrics/points.h"

uint32_t cognitive_points(const Decision *decision) {
    if (decision_nests(decision))
        return 1 + decision->level;
    return decision->kind != DECISION_CASE && decision->kind != DECISION_LOGIC_MORE &&
           decision->kind != DECISION_DEFAULTING;
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    (void)arena;
    for (size_t i = 0; i < outline->decisions.count; i++) {
        const Decision *decision = &outline->decisions.items[i];
        if (decision->function == NO_INDEX)
            continue;
        uint32_t *total = &facts->functions.items[decision->function].cognitive;
        *total = (uint32_t)min_size((size_t)*total + cognitive_points(decision), UINT32_MAX);
    }
}

const Analyzer analyzer_cognitive = {.measure = measure};
