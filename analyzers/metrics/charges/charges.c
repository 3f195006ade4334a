#include "analyzers/metrics/charges/charges.h"

#include "analyzers/analyzer.h"
#include "analyzers/metrics/charges/alternatives.h"
#include "analyzers/metrics/charges/chains.h"
#include "analyzers/metrics/points.h"
#include "base/map.h"

enum { HOLDS_DECISION = 1, HAS_CASE = 2 };

typedef struct {
    const Outline *outline;
    IndexList starts; /* of the decisions */
    DecisionCharge *charges;
} Bill;

static Map survey_switches(const Outline *outline, Arena *arena) {
    Map switches = {.arena = arena};
    for (size_t i = 0; i < outline->decisions.count; i++) {
        const Decision *decision = &outline->decisions.items[i];
        bool decides = decision->kind == DECISION_SWITCH ||
                       (decision->kind != DECISION_CASE && cyclomatic_points(decision));
        if (decides && decision->in_switch != NO_INDEX)
            *map_at(&switches, decision->in_switch) = HOLDS_DECISION;
    }
    return switches;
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

/* What the function's decisions in `arm` cost. With `waives`, they cost nothing from then on. */
static size_t price_arm(const Bill *bill, uint32_t function, Span arm, Charge charge, bool waives) {
    size_t price = 0;
    for (size_t i = count_at_most(bill->starts.items, bill->starts.count, arm.start - 1);
         i < bill->starts.count && bill->starts.items[i] < arm.end; i++) {
        if (bill->outline->decisions.items[i].function != function)
            continue;
        price += bill->charges[i].points[charge];
        if (waives)
            bill->charges[i].points[charge] = 0;
    }
    return price;
}

static void charge_dearest_only(const Bill *bill, const Alternatives *group, Charge charge) {
    size_t dearest = 0, highest = 0;
    for (size_t i = 0; i < group->arms.count; i++) {
        size_t price = price_arm(bill, group->function, group->arms.items[i], charge, false);
        dearest = price > highest ? i : dearest;
        highest = max_size(price, highest);
    }
    for (size_t i = 0; i < group->arms.count; i++)
        price_arm(bill, group->function, group->arms.items[i], charge, i != dearest);
}

const DecisionCharge *charges_of(const Outline *outline, Arena *arena) {
    Bill bill = {outline, .charges = arena_new(arena, DecisionCharge, outline->decisions.count)};
    Map switches = survey_switches(outline, arena);
    const ChainLink *links = chains_find(outline, arena);
    for (size_t i = 0; i < outline->decisions.count; i++) {
        const Decision *decision = &outline->decisions.items[i];
        uint32_t *points = bill.charges[i].points;
        points[CHARGE_CYCLOMATIC] = cyclomatic_points(decision);
        points[CHARGE_FLAT_CYCLOMATIC] =
            links[i] == LINK_OF_FLAT_CHAIN ? 0 : flat_points(decision, &switches);
        points[CHARGE_COGNITIVE] = links[i] == LINK_NONE ? cognitive_points(decision) : 0;
        array_push(arena, bill.starts, decision->span.start);
    }
    AlternativesList groups =
        outline->decisions.count > 1 ? alternatives_find(outline, arena) : (AlternativesList){0};
    for (size_t i = 0; i < groups.count; i++)
        for (Charge charge = 0; charge < CHARGE_COUNT; charge++)
            charge_dearest_only(&bill, &groups.items[i], charge);
    return bill.charges;
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    const DecisionCharge *charges = charges_of(outline, arena);
    for (size_t i = 0; i < facts->functions.count; i++)
        facts->functions.items[i].charged[CHARGE_CYCLOMATIC] =
            facts->functions.items[i].charged[CHARGE_FLAT_CYCLOMATIC] = 1;
    for (size_t i = 0; i < outline->decisions.count; i++) {
        uint32_t function = outline->decisions.items[i].function;
        for (Charge charge = 0; function != NO_INDEX && charge < CHARGE_COUNT; charge++) {
            uint32_t *total = &facts->functions.items[function].charged[charge];
            *total = (uint32_t)min_size((size_t)*total + charges[i].points[charge], UINT32_MAX);
        }
    }
}

const Analyzer analyzer_charges = {.measure = measure};
