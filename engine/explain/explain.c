#include "engine/explain/explain.h"

#include "analyzers/analyzer.h"
#include "analyzers/metrics/points.h"
#include "engine/explain/open_source.h"
#include "model/secrets.h"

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

static PointTotals open_ledger(const Outline *outline, uint32_t function, Arena *arena) {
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
        points += cognitive_points(decision);
        nesters += decision_nests(decision);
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

static bool read_outline(Outline *out, const char *path, Arena *arena, Error *err) {
    OpenSource source;
    const Outline *outline = NULL;
    bool ok =
        source_open(&source, path, arena, err) &&
        (tree_outline(&outline, source.tree, err) || fail(err, "cannot measure %s: %s", path, err->message));
    if (ok)
        *out = *outline;
    source_close(&source);
    return ok;
}

/* A finding names the line of a function's name, which a callback may start on too. */
static uint32_t function_for(const Facts *facts, uint32_t line) {
    for (uint32_t i = 0; i < facts->functions.count; i++)
        if (facts->functions.items[i].line == line)
            return i;
    return facts_function_at(facts, line);
}

static bool refuse_line(const Facts *facts, const char *path, uint32_t line, Error *err) {
    const FunctionFacts *nearest = NULL;
    for (size_t i = 0; i < facts->functions.count && (!nearest || facts->functions.items[i].line <= line);
         i++)
        nearest = &facts->functions.items[i];
    if (!nearest)
        return fail(err, "%s has no function, so there is no complexity to explain", path);
    return fail(err, "no function is at %s:%u. Try %s, at line %u; `assay analyze %s` lists them all.", path,
                line, facts_text(facts, nearest->name), nearest->line, path);
}

Point explain_decision(const Outline *outline, const Decision *decision) {
    return (Point){outline_line(outline, decision->span.start), cyclomatic_points(decision),
                   cognitive_points(decision), decision_nests(decision) ? decision->level : 0,
                   constructs[decision->kind]};
}

bool explain_function(Explanation *out, const char *path, uint32_t line, Arena *arena, Error *err) {
    Outline outline;
    Facts facts = {0};
    if (!read_outline(&outline, path, arena, err))
        return false;
    analyzers_measure(&facts, &outline, arena);
    uint32_t index = function_for(&facts, line);
    if (index == NO_INDEX)
        return refuse_line(&facts, path, line, err);
    const FunctionFacts *function = &facts.functions.items[index];
    const IndexList *starts = &outline.line_starts;
    *out = (Explanation){
        .path = path, .name = facts_text(&facts, function->qualified_name), .function = *function};
    out->source =
        str_slice(outline.text, starts->items[function->start_line - 1],
                  function->end_line < starts->count ? starts->items[function->end_line] : outline.text.size);
    PointTotals totals = open_ledger(&outline, index, arena);
    for (size_t i = 0; i < totals.list.count; i++)
        array_push(arena, out->points, explain_decision(&outline, &totals.list.items[i]));
    out->extraction = best_extraction(&totals, &outline);
    return true;
}

bool explain_withhold_secrets(Explanation *explanation, const Matchers *matchers, Arena *arena, Error *err) {
    OpenSource source;
    const Facts *secrets = NULL;
    bool ok = source_open(&source, explanation->path, arena, err) &&
              source_find_secrets(&secrets, &source, matchers, err);
    source_close(&source);
    explanation->source =
        secrets_blank(secrets, explanation->source, explanation->function.start_line, arena);
    return ok;
}
