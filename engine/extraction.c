#include "engine/extraction.h"

#include "analyzers/metrics/points.h"

enum { LEAST_GAIN = 2 };

static const char *const constructs[DECISION_KIND_COUNT] = {
    [DECISION_IF] = "if",
    [DECISION_ELSE_IF] = "else if",
    [DECISION_ELSE] = "else",
    [DECISION_CONDITIONAL] = "conditional",
    [DECISION_LOOP] = "loop",
    [DECISION_SWITCH] = "switch",
    [DECISION_CASE] = "case",
    [DECISION_CATCH] = "catch",
    [DECISION_CLAUSE] = "clause",
    [DECISION_LOGIC_START] = "and/or",
    [DECISION_LOGIC_MORE] = "and/or",
    [DECISION_DEFAULTING] = "default",
    [DECISION_JUMP] = "jump",
};

/* One function's decisions, with running totals so that any block's share is a subtraction. */
typedef struct {
    DecisionList list;
    IndexList starts;
    IndexList points_before, nesters_before;
} PointTotals;

static PointTotals open_ledger(const Outline *outline, const DecisionCharge *charges, uint32_t function,
                               Charge charge, Arena *arena) {
    PointTotals totals = {0};
    uint32_t points = 0, nesters = 0;
    for (size_t i = 0; i <= outline->decisions.count; i++) {
        const Decision *decision = i < outline->decisions.count ? &outline->decisions.items[i] : NULL;
        if (decision && decision->function != function)
            continue;
        array_push(arena, totals.points_before, points);
        array_push(arena, totals.nesters_before, nesters);
        if (!decision)
            break;
        array_push(arena, totals.list, *decision);
        array_push(arena, totals.starts, decision->span.start);
        points += charges[i].points[charge];
        nesters += charge == CHARGE_COGNITIVE && charges[i].points[charge] && decision_nests(decision);
    }
    return totals;
}

/* Moved out, a block's structures no longer pay for the levels around it. Of an arm, only the body moves. */
static Extraction try_block(const PointTotals *totals, const Outline *outline, size_t first) {
    const Decision *block = &totals->list.items[first];
    size_t end = count_at_most(totals->starts.items, totals->starts.count, block->span.end - 1);
    bool is_arm = block->kind == DECISION_CATCH || block->kind == DECISION_ELSE;
    first = min_size(first + is_arm, end);
    uint32_t points = totals->points_before.items[end] - totals->points_before.items[first];
    size_t saved = (size_t)(totals->nesters_before.items[end] - totals->nesters_before.items[first]) *
                   (block->level + is_arm);
    return (Extraction){constructs[block->kind], outline_line(outline, block->span.start),
                        outline_line(outline, block->span.end - 1),
                        points - (uint32_t)min_size(saved, points),
                        array_last(totals->points_before) - points};
}

/* The best block leaves the harder of the two functions as easy as can be, then the two together. */
static Extraction best_extraction(const PointTotals *totals, const Outline *outline) {
    uint32_t total = array_last(totals->points_before);
    Extraction best = {.remaining = total};
    for (size_t i = 0; i < totals->list.count; i++) {
        DecisionKind kind = totals->list.items[i].kind;
        if (kind == DECISION_CONDITIONAL ||
            !(decision_nests(&totals->list.items[i]) || kind == DECISION_CASE || kind == DECISION_ELSE))
            continue;
        Extraction block = try_block(totals, outline, i);
        size_t harder = max_size(block.extracted, block.remaining),
               best_harder = max_size(best.extracted, best.remaining);
        bool is_better =
            harder < best_harder ||
            (harder == best_harder && block.extracted + block.remaining < best.extracted + best.remaining);
        if (is_better && harder + LEAST_GAIN <= total)
            best = block;
    }
    return best;
}

const char *construct_name(DecisionKind kind) {
    return constructs[kind];
}

Extraction extraction_find(const Outline *outline, const DecisionCharge *charges, uint32_t function,
                           Charge charge, Arena *arena) {
    PointTotals totals = open_ledger(outline, charges, function, charge, arena);
    Extraction best = best_extraction(&totals, outline);
    /* A function has one path to begin with. */
    best.extracted += charge != CHARGE_COGNITIVE;
    best.remaining += charge != CHARGE_COGNITIVE;
    return best;
}
