#include "gates/refactoring.h"

#include "analyzers/change/callers.h"
#include "gates/score/cost.h"

/* A new function has gathered logic if one token in so many was moved into it. */
enum { MOVED_SHARE = 4 };

static bool lowers_debt(const Lineage *lineage) {
    double saved = 0;
    for (size_t i = 0; i < lineage->base->findings.count; i++) {
        const Finding *finding = &lineage->base->findings.items[i];
        if (finding->rule->measure && lineage->claimed[finding->file])
            saved += finding_minutes(lineage->base, finding);
    }
    for (size_t i = 0; i < lineage->head->findings.count; i++) {
        const Finding *finding = &lineage->head->findings.items[i];
        if (finding->rule->measure && lineage->files[finding->file].origins)
            saved -= finding_minutes(lineage->head, finding);
    }
    return saved > 0;
}

static Map simplified_callers(const FunctionHistory *history, Arena *arena) {
    Map callers = {.arena = arena};
    for (uint32_t i = 0; i < history->head.subjects.count; i++) {
        uint32_t partner = history->head.subjects.items[i].partner;
        const FunctionFacts *now = side_function(&history->head, i);
        if (partner != NO_INDEX && now->cyclomatic < side_function(&history->base, partner)->cyclomatic)
            callers_add(&callers, 0, side_file(&history->head, i)->facts, now, i);
    }
    return callers;
}

static bool is_made_of_moved_code(const Comparison *comparison, const Finding *finding) {
    const FunctionSide *head = &comparison->functions.head;
    uint32_t position = head->first[finding->file] + finding->function, moved = 0;
    const FunctionFacts *function = side_function(head, position);
    for (uint32_t i = function->first_token; i < function->end_token; i++)
        moved += comparison->lineage.files[finding->file].origins[i].file != NO_INDEX;
    return head->subjects.items[position].partner == NO_INDEX &&
           moved * MOVED_SHARE >= function->end_token - function->first_token;
}

static bool may_be_spared(const Finding *finding, const Lineage *lineage) {
    return finding->severity == SEVERITY_ERROR && finding_counts(finding) && finding->ceiling == 0 &&
           file_option(&lineage->head->files.items[finding->file], finding->rule, &option_lenient) != 0 &&
           lineage->files[finding->file].origins;
}

void spare_refactoring(Review *head, const Comparison *comparison) {
    if (!lowers_debt(&comparison->lineage))
        return;
    Map callers = simplified_callers(&comparison->functions, comparison->arena);
    for (size_t i = 0; i < head->findings.count; i++) {
        Finding *finding = &head->findings.items[i];
        const Facts *facts = head->files.items[finding->file].facts;
        if (may_be_spared(finding, &comparison->lineage) &&
            (callers_find(&callers, 0, facts, &facts->functions.items[finding->function]) != NO_INDEX ||
             is_made_of_moved_code(comparison, finding)))
            finding_soften(finding);
    }
}
