#include "gates/verdict.h"

#include "gates/score/groups.h"

/* What a percentage's grace counts. */
static Metric counted_against(Metric percentage) {
    if (percentage == METRIC_DUPLICATION_PERCENT)
        return METRIC_DUPLICATED_LINES;
    return metric_counts_branches(percentage) ? METRIC_UNCOVERED_BRANCHES : METRIC_UNCOVERED_LINES;
}

static bool is_share_covered(Metric metric) {
    return metric == METRIC_COVERAGE_PERCENT || metric == METRIC_BRANCH_COVERAGE_PERCENT;
}

static GateResult apply_gate(const Gate *gate, Summary summary, Arena *arena) {
    GateResult result = {.gate = gate, .value = summary.values[gate->metric]};
    bool too_high = gate->has_max && result.value > gate->max,
         too_low = gate->has_min && result.value < gate->min;
    Metric missed = counted_against(gate->metric);
    double lines = summary.values[missed];
    bool has_grace =
        is_share_covered(gate->metric) ? too_low : too_high && gate->metric == METRIC_DUPLICATION_PERCENT;
    if (has_grace && lines <= gate->grace_lines)
        result.remark =
            arena_printf(arena, "%.0f %s are within the grace of %.0f", lines,
                         missed == METRIC_UNCOVERED_BRANCHES ? "branches" : "lines", gate->grace_lines);
    else if (too_high || too_low)
        result.status = GATE_FAILED;
    return result;
}

static const char *what_reports_lack(const Review *review, const Gate *gate) {
    if (metric_counts_branches(gate->metric) && !review_has_branches(review))
        return "the coverage counts no branches. Turn them on in the tool";
    bool needs_lines = gate->metric == METRIC_MAX_CRAP ||
                       (gate->is_on_change && gate->metric != METRIC_FILES_WITHOUT_COVERAGE);
    return needs_lines && review->has_only_coverage_totals
               ? "the coverage does not say which lines ran. Have gcovr write Cobertura"
               : NULL;
}

/* A value that is not known must not pass for a good one. A change may well touch no measured line. */
static void doubt_coverage(GateResult *result, const Review *review, Summary summary) {
    const Gate *gate = result->gate;
    bool is_unmeasured =
        gate->metric != METRIC_FILES_WITHOUT_COVERAGE && isnan(summary.values[METRIC_COVERAGE_PERCENT]);
    if (!review->has_coverage)
        *result = (GateResult){gate, review->coverage_is_optional ? GATE_SKIPPED : GATE_FAILED, NAN,
                               "needs --coverage"};
    else if (is_unmeasured && !gate->is_on_change)
        *result = (GateResult){gate, GATE_FAILED, NAN, "the coverage measures none of these files"};
    else if (what_reports_lack(review, gate))
        *result = (GateResult){gate, GATE_FAILED, NAN, what_reports_lack(review, gate)};
    else if (isnan(result->value))
        *result =
            (GateResult){gate, GATE_SKIPPED, NAN,
                         metric_counts_branches(gate->metric) ? "no branch is among these lines"
                                                              : "the coverage measures no changed line"};
}

static GateResult judge_gate(const Review *review, const Gate *gate, Summary summary, Arena *arena) {
    if (gate->metric == METRIC_ABSENT)
        return (GateResult){gate, review->plugins_are_optional ? GATE_SKIPPED : GATE_FAILED, NAN,
                            "needs --plugin"};
    GateResult result = apply_gate(gate, summary, arena);
    if (metric_needs_coverage(gate->metric))
        doubt_coverage(&result, review, summary);
    else if (isnan(result.value))
        result = (GateResult){
            gate,
            summary.values[METRIC_UNREVIEWED_FILES] > 0 && !gate->is_on_change ? GATE_FAILED : GATE_SKIPPED,
            NAN, "nothing was measured"};
    return result;
}

static void mark_old_by_base(GateResult *result, const Review *base, Arena *arena) {
    const Gate *gate = result->gate;
    if (metric_needs_coverage(gate->metric) || isnan(result->value)) /* The two cannot be compared. */
        return;
    double before = tally_summary(base, tally_files(base, false, arena), gate->selector).values[gate->metric];
    /* Averages are summed in file order, so a rename alone can move their last digits. */
    double growth = fabs(result->value - before) < 1e-9 ? 0 : result->value - before;
    if (isnan(before))
        return;
    if (gate->has_max && result->value > gate->max ? growth > 0 : growth < 0)
        return;
    result->status = GATE_PASSED;
    result->remark = arena_printf(arena, "no worse than the base's %.10g", metric_rounded(before));
}

static bool has_paths(const Selector *selector) {
    while (selector && selector->paths.patterns.count == 0)
        selector = selector->outer;
    return selector != NULL;
}

/* A gate over no file at all has not passed: its paths are mistyped, or the folder was renamed. */
static void doubt_scope(GateResult *result, const Review *review, size_t base_count) {
    const Gate *gate = result->gate;
    bool is_reported = !gate->selector, exists = is_reported;
    for (size_t i = 0; !is_reported && i < review->files.count; i++) {
        const ReviewFile *file = &review->files.items[i];
        bool is_selected = selector_matches(gate->selector, file->project_path, file->language);
        exists |= is_selected;
        is_reported = is_selected && file->is_reported;
    }
    if (gate->is_on_change && base_count == 0)
        *result = (GateResult){.gate = gate, .status = GATE_SKIPPED, .remark = "needs --staged or --since"};
    else if (!exists && has_paths(gate->selector) && review->sees_whole_project)
        *result =
            (GateResult){gate, GATE_FAILED, NAN, "matches no reviewed file. Correct its paths, or remove it"};
    else if (!is_reported)
        *result = (GateResult){.gate = gate, .status = GATE_SKIPPED, .remark = "matches no reviewed file"};
}

void verdict_decide(Review *review, const Review *bases, size_t base_count, Arena *arena) {
    const Tally *files = tally_files(review, false, arena);
    const Tally *changes =
        base_count ? tally_files(review, true, arena) : arena_new(arena, Tally, review->files.count);
    review->summary = tally_summary(review, files, NULL);
    review->change_summary = tally_summary(review, changes, NULL);
    groups_summarize(review, files, arena);
    review->passed = true;
    for (size_t i = 0; i < review->settings->gates.count; i++) {
        const Gate *gate = &review->settings->gates.items[i];
        Summary summary = tally_summary(review, gate->is_on_change ? changes : files, gate->selector);
        GateResult result = judge_gate(review, gate, summary, arena);
        doubt_scope(&result, review, base_count);
        for (size_t j = 0; j < base_count && !gate->is_on_change && result.status == GATE_FAILED; j++)
            mark_old_by_base(&result, &bases[j], arena);
        review->passed &= result.status != GATE_FAILED;
        array_push(arena, review->gates, result);
    }
}
