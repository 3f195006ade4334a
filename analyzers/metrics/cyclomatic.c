/* McCabe's number, with short-circuit operators. */
#include "analyzers/analyzer.h"
#include "analyzers/metrics/points.h"
#include "base/map.h"

enum { HOLDS_DECISION = 1, HAS_CASE = 2 };

uint32_t cyclomatic_points(const Decision *decision) {
    return decision->kind != DECISION_ELSE && decision->kind != DECISION_SWITCH &&
           decision->kind != DECISION_JUMP;
}

/* A switch that only maps values is one decision to its reader, however many arms it has. */
static uint32_t flat_points(const Decision *decision, Map *switches) {
    if (decision->kind != DECISION_CASE || decision->in_switch == NO_INDEX)
        return cyclomatic_points(decision);
    uint32_t *state = map_at(switches, decision->in_switch);
    bool is_free = *state == HAS_CASE;
    *state |= HAS_CASE;
    return !is_free;
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    Map switches = {.arena = arena};
    for (size_t i = 0; i < outline->decisions.count; i++) {
        const Decision *decision = &outline->decisions.items[i];
        bool decides = decision->kind == DECISION_SWITCH ||
                       (decision->kind != DECISION_CASE && cyclomatic_points(decision));
        if (decides && decision->in_switch != NO_INDEX)
            *map_at(&switches, decision->in_switch) = HOLDS_DECISION;
    }
    for (size_t i = 0; i < facts->functions.count; i++)
        facts->functions.items[i].cyclomatic = facts->functions.items[i].flat_cyclomatic = 1;
    for (size_t i = 0; i < outline->decisions.count; i++) {
        const Decision *decision = &outline->decisions.items[i];
        if (decision->function == NO_INDEX)
            continue;
        facts->functions.items[decision->function].cyclomatic += cyclomatic_points(decision);
        facts->functions.items[decision->function].flat_cyclomatic += flat_points(decision, &switches);
    }
}

const Analyzer analyzer_cyclomatic = {.measure = measure};
