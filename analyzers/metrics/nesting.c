#include "analyzers/analyzer.h"
#include "analyzers/metrics/points.h"

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    (void)arena;
    for (size_t i = 0; i < outline->decisions.count; i++) {
        const Decision *decision = &outline->decisions.items[i];
        if (decision->function == NO_INDEX || !decision_nests(decision))
            continue;
        uint32_t *deepest = &facts->functions.items[decision->function].nesting;
        *deepest = (uint32_t)max_size(*deepest, decision->level + 1);
    }
}

const Analyzer analyzer_nesting = {.measure = measure};
