/* McCabe's number, with short-circuit operators. */
#include "analyzers/analyzer.h"
#include "analyzers/metrics/points.h"

uint32_t cyclomatic_points(const Decision *decision) {
    return decision->kind != DECISION_ELSE && decision->kind != DECISION_SWITCH &&
           decision->kind != DECISION_JUMP;
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    (void)arena;
    for (size_t i = 0; i < facts->functions.count; i++)
        facts->functions.items[i].cyclomatic = 1;
    for (size_t i = 0; i < outline->decisions.count; i++) {
        const Decision *decision = &outline->decisions.items[i];
        if (decision->function != NO_INDEX)
            facts->functions.items[decision->function].cyclomatic += cyclomatic_points(decision);
    }
}

const Analyzer analyzer_cyclomatic = {.measure = measure};
