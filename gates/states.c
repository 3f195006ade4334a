#include "gates/states.h"

#include "gates/added_lines.h"
#include "gates/findings.h"
#include "gates/refactoring.h"
#include "gates/suppress.h"
#include "rules/comparison.h"

/* Growth counts from the lower of baseline and base, so that it can neither creep nor undo a clean-up. What a
 * baseline does not list was within its limit then. */
static double growth_of(const Finding *finding, const Review *review) {
    bool was_within = review->has_baseline && isnan(finding->accepted) && !isnan(finding->previous);
    return finding->value - fmin(finding->previous, was_within ? finding->limit : finding->accepted);
}

static void tolerate_growth(Finding *finding, const Review *review) {
    const ReviewFile *file = &review->files.items[finding->file];
    double growth = growth_of(finding, review),
           tolerance = file_option(file, finding->rule, &option_tolerance);
    bool is_worse = finding->state == STATE_WORSE;
    if (is_worse && finding->severity != SEVERITY_ERROR &&
        growth < file_option(file, finding->rule, &option_min_growth))
        finding->state = STATE_OLD;
    if (tolerance > 0 && growth <= tolerance && !isnan(finding->previous) &&
        (is_worse || file_option(file, finding->rule, &option_lenient) != 0))
        finding_soften(finding);
}

static void settle(Finding *finding, StateChange outcome, const Review *review) {
    if (finding->state == STATE_SUPPRESSED)
        return;
    finding->state = outcome.state;
    finding->previous = outcome.previous;
    /* A ceiling is exact: whoever wrote it chose the room that there is. */
    if (finding->ceiling == 0 && finding_counts(finding))
        tolerate_growth(finding, review);
}

void states_from_baseline(Review *review) {
    for (size_t i = 0; i < review->findings.count; i++) {
        Finding *finding = &review->findings.items[i];
        if (!isnan(finding->accepted))
            settle(finding, state_after(finding, finding->accepted), review);
    }
}

static Comparison compare(const Review *base, const Review *head, Arena *scratch) {
    Lineage lineage = lineage_trace(base, head, scratch);
    Comparison comparison = {lineage,
                             descent_trace(&lineage, scratch),
                             arena_new(scratch, StateChange, head->findings.count),
                             arena_new(scratch, bool, base->findings.count),
                             arena_new(scratch, double, base->findings.count),
                             arena_new(scratch, bool *, head->clones.count),
                             arena_new(scratch, uint32_t, head->cycle_groups.count),
                             scratch};
    for (size_t i = 0; i < head->findings.count; i++)
        comparison.outcomes[i] = (StateChange){STATE_NEW, NAN};
    for (size_t i = 0; i < base->findings.count; i++)
        comparison.latest[i] = NAN;
    for (size_t i = 0; i < builtin_rule_count; i++)
        if (builtin_rules[i]->compare)
            builtin_rules[i]->compare(&comparison, builtin_rules[i]);
    compare_by_identity(&comparison);
    return comparison;
}

/* Of two states, the one that blames less. */
static StateChange milder(StateChange a, StateChange b) {
    return b.state > a.state || (b.state == STATE_WORSE && a.state == STATE_WORSE && b.previous > a.previous)
               ? b
               : a;
}

/* For each of the base's files: the head's file that it became, if that can no longer be read as well. */
static uint32_t *find_broken(const Lineage *lineage, Arena *scratch) {
    size_t size = (lineage->base->files.count + 1) * sizeof(uint32_t);
    uint32_t *broken = memset(arena_take(scratch, size), 0xFF, size);
    for (uint32_t i = 0; i < lineage->head->files.count; i++) {
        const ReviewFile *file = &lineage->head->files.items[i];
        uint32_t before = lineage_source(lineage, i);
        if (before != NO_INDEX &&
            (file->problem ||
             file->facts->file.parse_errors > lineage->base->files.items[before].facts->file.parse_errors))
            broken[before] = i;
    }
    return broken;
}

static uint32_t broken_file_of(const Review *base, const Finding *finding, const uint32_t *broken) {
    const Clone *clone = finding->clone == NO_INDEX ? NULL : &base->clones.items[finding->clone];
    for (size_t i = 0; clone && i < clone->places.count; i++)
        if (broken[clone->places.items[i].file] != NO_INDEX)
            return broken[clone->places.items[i].file];
    for (size_t i = 0; finding->cycle_group && i < finding->cycle_group->files.count; i++)
        if (broken[finding->cycle_group->files.items[i]] != NO_INDEX)
            return broken[finding->cycle_group->files.items[i]];
    return broken[finding->file];
}

/* A finding that went because its file stopped parsing is still there, for all that anyone knows. */
static void list_resolved(Review *head, const Comparison *comparison, Arena *arena) {
    const Review *base = comparison->lineage.base;
    const uint32_t *broken = find_broken(&comparison->lineage, comparison->arena);
    for (size_t i = 0; i < base->findings.count; i++) {
        Finding finding = base->findings.items[i];
        if (comparison->survives[i] || finding.state == STATE_SUPPRESSED ||
            finding.rule == &rule_new_suppression || !base->files.items[finding.file].is_reported)
            continue;
        finding.file = broken_file_of(base, &finding, broken);
        finding.function = finding.clone = NO_INDEX;
        finding.cycle_group = NULL;
        finding.state = STATE_OLD;
        if (finding.file != NO_INDEX && !finding.rule->is_about_parsing) {
            array_push(arena, head->findings, finding);
        } else if (finding.file == NO_INDEX && !review_skips(head, finding.identity.path)) {
            finding.latest = comparison->latest[i];
            array_push(arena, head->resolved, finding);
        }
    }
}

static void check_change(Review *head, const Comparison *comparison, Arena *arena) {
    size_t first = head->findings.count;
    for (size_t i = 0; i < builtin_rule_count; i++)
        if (builtin_rules[i]->check_change)
            builtin_rules[i]->check_change(&(Check){head, builtin_rules[i], .arena = arena}, comparison);
    suppress_later_findings(head, first, arena);
}

void states_from_bases(Review *head, const Review *bases, size_t count, Arena *arena) {
    Arena scratch = {0};
    Comparison *comparisons = arena_new(&scratch, Comparison, count);
    for (size_t i = 0; i < count; i++)
        comparisons[i] = compare(&bases[i], head, &scratch);
    for (size_t i = 0; i < head->findings.count; i++) {
        Finding *finding = &head->findings.items[i];
        StateChange outcome = comparisons[0].outcomes[i];
        for (size_t j = 1; j < count; j++)
            outcome = milder(outcome, comparisons[j].outcomes[i]);
        settle(finding, outcome, head);
        if (finding->state == STATE_NEW && finding->rule->blame)
            finding->rule->blame(finding, comparisons, count, arena);
    }
    spare_refactoring(head, comparisons);
    count_added_lines(head, comparisons, count, arena);
    /* In a merge, what differs from one parent may be the work of the other. */
    if (count == 1)
        check_change(head, comparisons, arena);
    list_resolved(head, &comparisons[0], arena);
    arena_free(&scratch);
}

static bool outgrows_baseline(const Finding *finding, const ReviewFile *file) {
    if (!finding->rule->measure || !file->change.is_touched || finding->state == STATE_SUPPRESSED ||
        !isnan(finding->accepted) || (finding_counts(finding) && finding->severity == SEVERITY_ERROR))
        return false;
    return !function_only_warns(file, finding->function, finding->rule) &&
           file_option(file, finding->rule, &option_severity) == SEVERITY_ERROR;
}

void notice_outgrown_baseline(Review *head, Arena *arena) {
    for (size_t i = 0; head->has_baseline && i < head->findings.count; i++) {
        const Finding *finding = &head->findings.items[i];
        if (!outgrows_baseline(finding, &head->files.items[finding->file]))
            continue;
        array_push(
            arena, head->notices,
            arena_printf(
                arena,
                "%s in %s passes here, but the baseline does not have it, so a whole `assay check` will count it. Run `assay baseline`, and commit the result.",
                finding->function_name, finding->path));
        return;
    }
}
