#include "report/wording.h"

#include <inttypes.h>
#include <math.h>

#include "base/buffer.h"
#include "model/score.h"
#include "report/coverage_wording.h"
#include "rules/rules.h"

const char *number_text(Arena *arena, double value) {
    value = metric_rounded(value);
    if (value != floor(value))
        return arena_printf(arena, "%.10g", value);
    Str digits = str_of(arena_printf(arena, "%.0f", value));
    Buffer text = {.arena = arena};
    for (size_t i = 0; i < digits.size; i++) {
        if (i > 0 && (digits.size - i) % 3 == 0)
            buffer_add_byte(&text, ',');
        buffer_add_byte(&text, digits.data[i]);
    }
    return buffer_str(&text).data;
}

const char *count_text(Arena *arena, double count, const char *noun) {
    return arena_printf(arena, "%s %s%s", number_text(arena, count), noun, count == 1 ? "" : "s");
}

const char *origin_text(Arena *arena, JsonPlace origin) {
    if (origin.line == 0 || str_starts(str_of(origin.file), "assay:"))
        return origin.file;
    return arena_printf(arena, "%s:%u:%u", origin.file, origin.line, origin.column);
}

static void add_list(Buffer *text, const char *before, StringList words) {
    for (size_t i = 0; i < words.count; i++)
        buffer_printf(text, "%s%s", i ? ", " : before, words.items[i]);
}

const char *selector_text(Arena *arena, const Selector *selector) {
    Buffer text = {.arena = arena};
    for (; selector; selector = selector->outer) {
        add_list(&text, text.size ? " within " : "", selector->paths.texts);
        add_list(&text, text.size ? " (" : "(", selector->languages);
        buffer_add(&text, str_of(selector->languages.count ? ")" : ""));
    }
    return buffer_str(&text).data;
}

const char *gate_subject(Arena *arena, const Gate *gate) {
    return arena_printf(arena, "%s%s%s%s", gate->metric_name, gate->is_on_change ? " of the change" : "",
                        gate->selector ? " in " : "", selector_text(arena, gate->selector));
}

const char *gate_bounds(Arena *arena, const Gate *gate) {
    if (gate->has_max && gate->has_min)
        return arena_printf(arena, "from %s to %s", number_text(arena, gate->min),
                            number_text(arena, gate->max));
    return arena_printf(arena, "at %s %s", gate->has_max ? "most" : "least",
                        number_text(arena, gate->has_max ? gate->max : gate->min));
}

const char *gate_sentence(Arena *arena, const GateResult *result) {
    const char *value = result->status == GATE_SKIPPED || isnan(result->value)
                            ? ""
                            : arena_printf(arena, ": %s", number_text(arena, result->value));
    return arena_printf(arena, "%s%s (%s)%s%s", gate_subject(arena, result->gate), value,
                        gate_bounds(arena, result->gate), result->remark ? ", " : "",
                        result->remark ? result->remark : "");
}

/* A pass with errors needs its reason. */
static const char *why_errors_pass(const Review *review) {
    const char *reason = "no gate is on errors";
    for (size_t i = 0; i < review->gates.count; i++) {
        const Gate *gate = review->gates.items[i].gate;
        if (gate->metric != METRIC_ERRORS && gate->metric != METRIC_TOTAL_ERRORS)
            continue;
        if (review->gates.items[i].status == GATE_PASSED && review->gates.items[i].value > 0)
            return "the gate on errors allows that many";
        reason = gate->selector ? "the errors are outside the paths of their gate"
                                : "the gate on errors was skipped";
    }
    return reason;
}

const char *counts_text(Arena *arena, const Review *review) {
    const double *values = review->summary.values;
    const double *scope = review->change_name ? review->change_summary.values : values;
    Buffer text = {.arena = arena};
    buffer_printf(&text, "%s, %s, %s", count_text(arena, values[METRIC_ERRORS], "error"),
                  count_text(arena, values[METRIC_WARNINGS], "warning"),
                  count_text(arena, values[METRIC_NOTES], "note"));
    if (review->passed && values[METRIC_ERRORS] > 0)
        buffer_printf(&text, "; %s", why_errors_pass(review));
    if (scope[METRIC_UNREVIEWED_LINES] > 0)
        buffer_printf(&text, "; %s in %s not reviewed",
                      count_text(arena, scope[METRIC_UNREVIEWED_LINES], "line"),
                      count_text(arena, scope[METRIC_UNREVIEWED_FILES], "file"));
    else if (scope[METRIC_UNREVIEWED_FILES] > 0)
        buffer_printf(&text, "; %s not reviewed", count_text(arena, scope[METRIC_UNREVIEWED_FILES], "file"));
    return buffer_str(&text).data;
}

const char *scope_sentence(Arena *arena, const Review *review) {
    const double *all = review->summary.values, *change = review->change_summary.values;
    Buffer text = {.arena = arena};
    if (review->change_name)
        buffer_printf(&text, "Reviewed %s: %s, %s added or edited.", review->change_name,
                      count_text(arena, change[METRIC_FILES], "file"),
                      count_text(arena, change[METRIC_CODE_LINES], "code line"));
    else
        buffer_printf(&text, "Reviewed %s: %s, %s, %s%% duplicated.",
                      count_text(arena, all[METRIC_FILES], "file"),
                      count_text(arena, all[METRIC_FUNCTIONS], "function"),
                      count_text(arena, all[METRIC_CODE_LINES], "code line"),
                      number_text(arena, all[METRIC_DUPLICATION_PERCENT]));
    if (review->has_coverage)
        buffer_printf(&text, " %s", coverage_sentence(review, arena));
    double old = 0;
    for (Severity severity = 0; severity < SEVERITY_COUNT; severity++)
        old += all[METRIC_TOTAL_NOTES + severity] - all[METRIC_NOTES + severity];
    if (old > 0)
        buffer_printf(&text, " Not counted: %s.", count_text(arena, old, "old finding"));
    if (all[METRIC_SUPPRESSED] > 0)
        buffer_printf(&text, " Suppressed: %s.", count_text(arena, all[METRIC_SUPPRESSED], "finding"));
    return buffer_str(&text).data;
}

const char *score_sentence(Arena *arena, const Summary *summary) {
    const double *values = summary->values;
    if (isnan(values[METRIC_SCORE]))
        return "No score: nothing was measured.";
    Buffer text = {.arena = arena};
    buffer_printf(&text, "Score %.10g, grade %s", values[METRIC_SCORE], score_grade(values[METRIC_SCORE]));
    size_t named = 0;
    for (size_t i = 0; i < SCORE_PART_COUNT; i++)
        if (values[score_parts[i].metric] < 100)
            buffer_printf(&text, "%s%c%s %.10g", named++ ? ", " : " (", score_parts[i].label[0] - 'A' + 'a',
                          score_parts[i].label + 1, values[score_parts[i].metric]);
    buffer_printf(&text, "%s. Debt: %s.", named ? ")" : "", debt_text(values[METRIC_DEBT_MINUTES], arena));
    return buffer_str(&text).data;
}

const char *finding_text(Arena *arena, const Finding *finding) {
    if (finding->ceiling > 0 && finding->state != STATE_SUPPRESSED)
        return arena_printf(arena, "%s and the %.10g that its assay-ignore accepts", finding->message,
                            finding->ceiling);
    if (isnan(finding->previous) || finding->previous == finding->value)
        return finding->message;
    bool has_crept = finding->state == STATE_WORSE && finding->accepted < finding->previous;
    return arena_printf(arena, "%s (%.10g → %.10g%s)", finding->message, finding->previous, finding->value,
                        has_crept ? arena_printf(arena, "; the baseline has %.10g", finding->accepted) : "");
}

const char *finding_sentence(Arena *arena, const Finding *finding) {
    /* The step would make GitLab and SARIF readers see a new text for an old finding. */
    const char *text = finding_counts(finding) ? finding_text(arena, finding) : finding->message;
    return finding->function_name ? arena_printf(arena, "%s: %s", finding->function_name, text) : text;
}

uint32_t finding_last_line(const Finding *finding) {
    return finding->clone != NO_INDEX ? finding->end_line : finding->line;
}

const char *finding_fingerprint(Arena *arena, const Finding *finding) {
    return arena_printf(arena, "%016" PRIx64, finding->fingerprint);
}

typedef struct {
    uint32_t index, rank;
    double excess;
} Gravity;

static int compare_gravity(const void *left, const void *right) {
    const Gravity *a = left, *b = right;
    if (a->rank != b->rank)
        return compare_sizes(b->rank, a->rank);
    return a->excess != b->excess ? (a->excess < b->excess) - (a->excess > b->excess)
                                  : compare_sizes(a->index, b->index);
}

/* What blocks comes first, and then what is wrong before what is untidy. */
static uint32_t rank_of(const Finding *finding) {
    uint32_t by_state = (uint32_t)finding_counts(finding) * SEVERITY_COUNT + finding->severity;
    return 2 * by_state + (finding->rule->category != CATEGORY_MAINTAINABILITY);
}

IndexList findings_by_gravity(const Review *review, Arena *arena) {
    Gravity *order = arena_new(arena, Gravity, review->findings.count);
    for (uint32_t i = 0; i < review->findings.count; i++) {
        const Finding *finding = &review->findings.items[i];
        /* Of a file that was not read, nothing is known, which is worse than any number. */
        double excess = finding->rule == &rule_unreviewed_file
                            ? INFINITY
                            : fmax(finding->value / fmax(finding->limit, 1), 0);
        order[i] = (Gravity){i, rank_of(finding), excess};
    }
    sort_items(order, review->findings.count, sizeof(Gravity), compare_gravity);
    IndexList indexes = {0};
    for (size_t i = 0; i < review->findings.count; i++)
        array_push(arena, indexes, order[i].index);
    return indexes;
}

static Improvement improvement(Arena *arena, const Finding *finding, double before, double after,
                               const char *outcome) {
    const char *numbers = isnan(after) ? "" : arena_printf(arena, " %.10g → %.10g", before, after);
    return (Improvement){finding->function_name
                             ? arena_printf(arena, "%s: %s", finding->path, finding->function_name)
                             : finding->path,
                         arena_printf(arena, "%s%s%s", finding->rule->id, numbers, outcome)};
}

ImprovementList improvements_of(const Review *review, Arena *arena) {
    ImprovementList list = {0};
    for (size_t i = 0; i < review->resolved.count; i++) {
        const Finding *finding = &review->resolved.items[i];
        array_push(arena, list, improvement(arena, finding, finding->value, finding->latest, ", resolved"));
    }
    for (size_t i = 0; i < review->findings.count; i++) {
        const Finding *finding = &review->findings.items[i];
        if (finding->state == STATE_OLD && finding->value < finding->previous)
            array_push(arena, list, improvement(arena, finding, finding->previous, finding->value, ""));
    }
    return list;
}
