/* The rules that limit a number of each function. Functions are paired, not just findings, so that
 * one that crosses its limit shows where it came from. */
#include "analyzers/change/callers.h"
#include "base/map.h"
#include "rules/comparison.h"

typedef struct {
    const Comparison *comparison;
    const FunctionSide *base, *head;
    Map base_findings; /* from a function's position to the finding's index, plus one */
    Map callers;       /* the positions of the head's functions that shrank */
    Map handed_on;     /* from such a function's position to what its new parts account for */
} Functions;

static void list_callers(Functions *functions) {
    for (uint32_t i = 0; i < functions->head->subjects.count; i++) {
        uint32_t partner = functions->head->subjects.items[i].partner;
        const FunctionFacts *now = side_function(functions->head, i);
        if (partner == NO_INDEX || now->code_lines >= side_function(functions->base, partner)->code_lines)
            continue;
        callers_add(&functions->callers, 0, side_file(functions->head, i)->facts, now, i);
    }
}

/* The base's function that a new one was written to relieve: it now calls the new one, and has lost
 * at least what that has. NO_INDEX if there is none. */
static uint32_t relieved_by(Functions *functions, const Finding *finding, uint32_t position) {
    const ReviewFile *file = side_file(functions->head, position);
    uint32_t caller =
        callers_find(&functions->callers, 0, file->facts, side_function(functions->head, position));
    if (caller == NO_INDEX)
        return NO_INDEX;
    uint32_t before = functions->head->subjects.items[caller].partner;
    uint32_t *handed_on = map_at(&functions->handed_on, caller);
    double lost = (double)finding->rule->measure(side_function(functions->base, before), file) -
                  finding->rule->measure(side_function(functions->head, caller), file);
    double share = finding->value - finding->rule->overhead;
    if (*handed_on + share > lost)
        return NO_INDEX;
    *handed_on += (uint32_t)fmax(share, 0);
    return before;
}

/* The state of a finding against one of the base's functions. */
static StateChange against(const Functions *functions, const Finding *finding, uint32_t position) {
    if (position == NO_INDEX)
        return (StateChange){STATE_NEW, NAN};
    const FunctionFacts *before = side_function(functions->base, position);
    const ReviewFile *file = &functions->head->review->files.items[finding->file];
    StateChange outcome = state_after(finding, finding->rule->measure(before, file));
    if (finding->rule->counts_lines && file->facts->functions.items[finding->function].bulk <= before->bulk)
        outcome.state = STATE_OLD; /* more lines, but no more code */
    return outcome;
}

static void judge(Functions *functions, size_t index) {
    const Comparison *comparison = functions->comparison;
    const Finding *finding = &functions->head->review->findings.items[index];
    uint32_t position = functions->head->first[finding->file] + finding->function;
    uint32_t source = functions->head->subjects.items[position].partner;
    Descent descent = comparison->functions.descents[position];
    if (source == NO_INDEX && descent.ancestor == NO_INDEX)
        descent.ancestor = relieved_by(functions, finding, position);
    StateChange outcome = against(functions, finding, source),
                inherited = against(functions, finding, descent.ancestor);
    /* A part that was split off a function is judged against that function. */
    if (source == NO_INDEX || inherited.state > outcome.state) {
        outcome = inherited;
        source = descent.ancestor;
    }
    if (outcome.state != STATE_OLD && descent.was_unmeasured)
        outcome = (StateChange){STATE_OLD, NAN};
    comparison->outcomes[index] = outcome;
    uint32_t earlier = source == NO_INDEX ? 0 : map_get(&functions->base_findings, source);
    if (earlier)
        comparison->survives[earlier - 1] = true;
}

static void note_base_finding(Functions *functions, uint32_t index) {
    const Finding *finding = &functions->base->review->findings.items[index];
    if (!functions->comparison->lineage.claimed[finding->file]) {
        functions->comparison->survives[index] = true;
        return;
    }
    uint32_t position = functions->base->first[finding->file] + finding->function;
    uint32_t partner = functions->base->subjects.items[position].partner;
    *map_at(&functions->base_findings, position) = index + 1;
    if (partner == NO_INDEX)
        return;
    double latest =
        finding->rule->measure(side_function(functions->head, partner), side_file(functions->base, position));
    functions->comparison->latest[index] = latest;
    /* Moving it to where the rule is laxer fixes nothing. */
    functions->comparison->survives[index] = latest > finding->limit;
}

void compare_functions(const Comparison *comparison, const Rule *rule) {
    const Review *base = comparison->lineage.base, *head = comparison->lineage.head;
    Map empty = {.arena = comparison->arena};
    Functions functions = {comparison, &comparison->functions.base, &comparison->functions.head, empty, empty,
                           empty};
    list_callers(&functions);
    for (uint32_t i = 0; i < base->findings.count; i++)
        if (base->findings.items[i].rule == rule)
            note_base_finding(&functions, i);
    for (size_t i = 0; i < head->findings.count; i++) {
        const Finding *finding = &head->findings.items[i];
        if (finding->rule != rule)
            continue;
        comparison->outcomes[i] = (StateChange){STATE_OLD, finding->value};
        if (comparison->lineage.files[finding->file].origins)
            judge(&functions, i);
    }
}
