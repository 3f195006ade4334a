
#include "base/map.h"
#include "report/formats/text_parts.h"
#include "report/wording.h"

/* With the summary and the gates, this fills about two screens. */
enum { LINES_OF_FINDINGS = 40, LINES_OF_COUNTS = 12, FINDINGS_IN_GROUP = 6 };

typedef Array(IndexList) GroupList;

/* A group stands where its worst finding would. */
static GroupList group_by_function(const Review *review, bool with_old, Arena *arena) {
    IndexList order = findings_by_gravity(review, arena);
    Map positions = {.arena = arena};
    GroupList groups = {0};
    for (size_t i = 0; i < order.count; i++) {
        const Finding *finding = &review->findings.items[order.items[i]];
        if (!finding_counts(finding) &&
            !(with_old && review_lists_file(review, &review->files.items[finding->file])))
            continue;
        size_t position =
            map_index(&positions, (uint64_t)finding->function << 32 | finding->file, groups.count);
        if (position >= groups.count)
            array_push(arena, groups, (IndexList){0});
        IndexList *group = &groups.items[position];
        array_push(arena, *group, order.items[i]);
    }
    return groups;
}

static void print_finding(Terminal *terminal, const Finding *finding) {
    static const Style styles[] = {
        [SEVERITY_NOTE] = STYLE_CYAN, [SEVERITY_WARNING] = STYLE_YELLOW, [SEVERITY_ERROR] = STYLE_RED};
    terminal_print(terminal, STYLE_PLAIN, "%s:%u:%u: ", finding->path, finding->line, finding->column);
    terminal_print(terminal, styles[finding->severity], "%s:", severity_names[finding->severity]);
    terminal_print(terminal, STYLE_PLAIN, " %s ", finding_text(&terminal->arena, finding));
    terminal_line(terminal, STYLE_DIM, "[%s%s%s]", finding->rule->id, finding->state == STATE_NEW ? "" : ", ",
                  finding->state == STATE_NEW ? "" : state_names[finding->state]);
}

static void print_group(Terminal *terminal, const Review *review, IndexList group) {
    const Finding *first = &review->findings.items[group.items[0]];
    const char *function = first->function_name;
    terminal_line(terminal, STYLE_BOLD, "In %s %s", function ? "function" : "file",
                  function ? function : first->path);
    for (size_t i = 0; i < group.count; i++)
        print_finding(terminal, &review->findings.items[group.items[i]]);
    terminal_end_line(terminal);
}

static void print_rule_counts(Terminal *terminal, const Review *review) {
    size_t *counts = arena_new(&terminal->arena, size_t, review->settings->registry->rules.count);
    for (size_t i = 0; i < review->findings.count; i++)
        counts[review->findings.items[i].rule_index] += finding_counts(&review->findings.items[i]);
    for (size_t rule = 0; rule < review->settings->registry->rules.count; rule++)
        if (counts[rule])
            terminal_line(terminal, STYLE_PLAIN, "%9s  %s",
                          number_text(&terminal->arena, (double)counts[rule]),
                          review->settings->registry->rules.items[rule]->id);
    terminal_end_line(terminal);
}

void print_findings(Terminal *terminal, const Review *review, const ReportOptions *options) {
    GroupList groups = group_by_function(review, options->all_numbers, &terminal->arena);
    size_t lines = 0, total = 0, shown = 0;
    for (size_t i = 0; i < groups.count; i++)
        total += groups.items[i].count;
    bool is_cut = !options->all_findings && total + 2 * groups.count > LINES_OF_FINDINGS;
    for (size_t i = 0; i < groups.count && !(is_cut && lines + 3 > LINES_OF_FINDINGS - LINES_OF_COUNTS);
         i++) {
        IndexList group = groups.items[i];
        group.count = is_cut ? min_size(group.count, FINDINGS_IN_GROUP) : group.count;
        print_group(terminal, review, group);
        shown += group.count;
        lines += group.count + 2;
    }
    if (shown == total)
        return;
    terminal_line(terminal, STYLE_BOLD,
                  "These are the worst %zu of %s. Add --all to see the rest, or name a folder or a file.",
                  shown, count_text(&terminal->arena, (double)total, "finding"));
    print_rule_counts(terminal, review);
}
