#include "engine/history/replay_tally.h"

static void add_relief(ReliefList *list, Relief relief, Arena *arena) {
    for (size_t i = 0; i < list->count; i++) {
        Relief *known = &list->items[i];
        if (known->rule != relief.rule || known->option != relief.option)
            continue;
        *known = option_is_looser(relief.option, known->value, relief.value) ? relief : *known;
        return;
    }
    array_push(arena, *list, relief);
}

/* The smallest step that takes the finding out of the gate that it fails. */
static Relief relief_for(const Finding *finding, const ReviewFile *file, bool allows_warnings) {
    const Rule *rule = finding->rule;
    bool may_grow = finding->state == STATE_WORSE || file_option(file, rule, &option_lenient) != 0;
    if (allows_warnings && may_grow && finding->previous < finding->value && finding->ceiling == 0 &&
        rule_has_option(rule, &option_tolerance))
        return (Relief){rule, &option_tolerance, finding->value - finding->previous};
    if (rule_has_option(rule, &option_max))
        return (Relief){rule, &option_max, finding->value};
    return (Relief){rule, &option_severity, allows_warnings ? SEVERITY_WARNING : SEVERITY_NOTE};
}

static bool has_gate_on(const Review *review, Severity severity, bool only_failed) {
    for (size_t i = 0; i < review->gates.count; i++)
        if (review->gates.items[i].gate->metric == METRIC_NOTES + severity &&
            (!only_failed || review->gates.items[i].status == GATE_FAILED))
            return true;
    return false;
}

static const char *copy(const char *text, Arena *arena) {
    return text ? str_copy(arena, str_of(text)) : NULL;
}

static Finding detached(Finding finding, Arena *arena) {
    finding.path = copy(finding.path, arena);
    finding.function_name = copy(finding.function_name, arena);
    finding.message = copy(finding.message, arena);
    finding.related = (Related){copy(finding.related.path, arena), copy(finding.related.message, arena),
                                finding.related.line};
    finding.identity = (Identity){0};
    finding.clone = NO_INDEX;
    finding.cycle = (IndexList){0};
    finding.cycle_group = NULL;
    finding.remedy = NULL;
    finding.insertion = NULL;
    return finding;
}

void replay_record(ReplayedCommit *out, const Review *review, Arena *arena) {
    *out = (ReplayedCommit){out->commit, review->passed};
    for (size_t i = 0; i < review->gates.count; i++) {
        GateResult result = review->gates.items[i];
        if (result.status != GATE_FAILED)
            continue;
        result.remark = copy(result.remark, arena);
        array_push(arena, out->failed_gates, result);
    }
    for (size_t i = 0; i < review->findings.count; i++) {
        const Finding *finding = &review->findings.items[i];
        if (!finding_counts(finding) || finding->severity == SEVERITY_NOTE)
            continue;
        array_push(arena, out->findings, detached(*finding, arena));
        if (has_gate_on(review, finding->severity, true))
            add_relief(&out->reliefs,
                       relief_for(finding, &review->files.items[finding->file],
                                  !has_gate_on(review, SEVERITY_WARNING, false)),
                       arena);
    }
}

static ReplayedRule *row_of(Replay *replay, const Rule *rule, Arena *arena) {
    for (size_t i = 0; i < replay->rules.count; i++)
        if (replay->rules.items[i].rule == rule)
            return &replay->rules.items[i];
    array_push(arena, replay->rules, (ReplayedRule){rule});
    return &array_last(replay->rules);
}

static void count_rule(ReplayedRule *row, const ReplayedCommit *commit, Arena *arena) {
    bool blocks = false, speaks = false;
    for (size_t i = 0; i < commit->reliefs.count; i++) {
        if (commit->reliefs.items[i].rule == row->rule)
            add_relief(&row->reliefs, commit->reliefs.items[i], arena);
        blocks |= commit->reliefs.items[i].rule == row->rule;
    }
    for (size_t i = 0; i < commit->findings.count && !speaks; i++)
        speaks = commit->findings.items[i].rule == row->rule;
    row->blocked += blocks;
    row->warned += speaks && !blocks;
}

static int compare_rules(const void *left, const void *right) {
    const ReplayedRule *a = left, *b = right;
    if (a->blocked != b->blocked)
        return compare_sizes(b->blocked, a->blocked);
    return a->warned != b->warned ? compare_sizes(b->warned, a->warned) : strcmp(a->rule->id, b->rule->id);
}

void replay_sum_up(Replay *replay, Arena *arena) {
    for (size_t i = 0; i < replay->commits.count; i++) {
        const ReplayedCommit *commit = &replay->commits.items[i];
        replay->blocked += !commit->passed;
        replay->warned += commit->passed && commit->findings.count;
        for (size_t j = 0; j < commit->findings.count; j++)
            row_of(replay, commit->findings.items[j].rule, arena);
        for (size_t j = 0; j < replay->rules.count; j++)
            count_rule(&replay->rules.items[j], commit, arena);
    }
    array_sort(replay->rules, compare_rules);
}
