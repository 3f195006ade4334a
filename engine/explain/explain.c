#include "engine/explain/explain.h"

#include "analyzers/analyzer.h"
#include "analyzers/metrics/points.h"
#include "engine/extraction.h"
#include "engine/open_source.h"
#include "model/embedding.h"
#include "model/secrets.h"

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
    Place place = {outline_line(outline, decision->span.start)};
    return (Point){outline->embedding ? embedding_place(outline->embedding, place).line : place.line,
                   cyclomatic_points(decision), cognitive_points(decision),
                   decision_nests(decision) ? decision->level : 0, construct_name(decision->kind)};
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
    *out = (Explanation){.path = path, .name = function_label(&facts, index), .function = *function};
    out->source =
        str_slice(outline.text, starts->items[function->start_line - 1],
                  function->end_line < starts->count ? starts->items[function->end_line] : outline.text.size);
    for (size_t i = 0; i < outline.decisions.count; i++)
        if (outline.decisions.items[i].function == index)
            array_push(arena, out->points, explain_decision(&outline, &outline.decisions.items[i]));
    out->extraction = extraction_find(&outline, charges_of(&outline, arena), index, CHARGE_COGNITIVE, arena);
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
