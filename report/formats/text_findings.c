
#include "base/map.h"
#include "model/explanation.h"
#include "report/entries.h"
#include "report/formats/text_parts.h"
#include "report/wording.h"

/* With the summary and the gates, this fills about two screens. */
enum { LINES_OF_FINDINGS = 40, LINES_OF_COUNTS = 12, FINDINGS_IN_GROUP = 6, COSTLY_LINES = 5 };

typedef Array(EntryList) GroupList;

/* A group stands where its worst finding would. */
static GroupList group_by_function(const Review *review, bool with_old, Arena *arena) {
    EntryList entries = entries_of(review, arena);
    Map positions = {.arena = arena};
    GroupList groups = {0};
    for (size_t i = 0; i < entries.count; i++) {
        const Finding *finding = entry_lead(entries.items[i]);
        if (!finding_counts(finding) &&
            !(with_old && review_lists_file(review, &review->files.items[finding->file])))
            continue;
        size_t position =
            map_index(&positions, (uint64_t)finding->function << 32 | finding->file, groups.count);
        if (position >= groups.count)
            array_push(arena, groups, (EntryList){0});
        EntryList *group = &groups.items[position];
        array_push(arena, *group, entries.items[i]);
    }
    return groups;
}

static int compare_points(const void *left, const void *right) {
    const CostlyLine *a = left, *b = right;
    return a->points != b->points ? compare_sizes(b->points, a->points) : compare_sizes(a->line, b->line);
}

static int compare_lines(const void *left, const void *right) {
    return compare_sizes(((const CostlyLine *)left)->line, ((const CostlyLine *)right)->line);
}

static void print_costly_lines(Terminal *terminal, Remedy remedy) {
    size_t count = remedy.lines.count;
    if (count == 0)
        return;
    remedy.lines.items = arena_copy(&terminal->arena, remedy.lines.items, count * sizeof(CostlyLine));
    array_sort(remedy.lines, compare_points);
    remedy.lines.count = min_size(count, COSTLY_LINES);
    array_sort(remedy.lines, compare_lines);
    for (size_t i = 0; i < remedy.lines.count; i++) {
        terminal_print(terminal, STYLE_DIM, "%7u ", remedy.lines.items[i].line);
        terminal_print(terminal, STYLE_YELLOW, "%+4d ", (int)remedy.lines.items[i].points);
        terminal_line(terminal, STYLE_PLAIN, " %s", remedy.lines.items[i].source);
    }
    if (count > COSTLY_LINES)
        terminal_line(terminal, STYLE_DIM, "  These are the dearest of %zu added lines that cost points.",
                      count);
}

static void print_way_out(Terminal *terminal, Entry entry) {
    const Finding *finding = entry_lead(entry);
    const char *extraction = extraction_sentence(finding, &terminal->arena),
               *comment = entry_suppression(entry, &terminal->arena);
    if (finding->remedy)
        print_costly_lines(terminal, *finding->remedy);
    if (extraction)
        terminal_line(terminal, STYLE_PLAIN, "  %s", extraction);
    if (!isnan(finding->accepted) && !(finding->value > finding->accepted))
        terminal_line(terminal, STYLE_PLAIN, "  The baseline accepts old code, and not what a change adds.");
    if (comment)
        terminal_line(terminal, STYLE_DIM, "  To accept it, write a comment above it: %s", comment);
}

static void print_entry(Terminal *terminal, const Review *review, Entry entry) {
    static const Style styles[] = {
        [SEVERITY_NOTE] = STYLE_CYAN, [SEVERITY_WARNING] = STYLE_YELLOW, [SEVERITY_ERROR] = STYLE_RED};
    const Finding *finding = entry_lead(entry);
    terminal_print(terminal, STYLE_PLAIN, "%s:%u:%u: ", finding->path, finding->line, finding->column);
    terminal_print(terminal, styles[finding->severity], "%s:", severity_names[finding->severity]);
    terminal_print(terminal, STYLE_PLAIN, " %s ", entry_text(entry, &terminal->arena));
    terminal_line(terminal, STYLE_DIM, "[%s%s%s]", entry_rules(entry, &terminal->arena),
                  finding->state == STATE_NEW ? "" : ", ",
                  finding->state == STATE_NEW ? "" : state_names[finding->state]);
    if (finding->related.path)
        terminal_line(terminal, STYLE_DIM, "  %s:%u: %s", finding->related.path, finding->related.line,
                      finding->related.message);
    if (review->change_name && !review->passed && finding->severity == SEVERITY_ERROR &&
        finding_counts(finding))
        print_way_out(terminal, entry);
}

static void print_group(Terminal *terminal, const Review *review, EntryList group) {
    const Finding *first = entry_lead(group.items[0]);
    const char *function = first->function_name;
    terminal_line(terminal, STYLE_BOLD, "In %s %s", function ? "function" : "file",
                  function ? function : first->path);
    for (size_t i = 0; i < group.count; i++)
        print_entry(terminal, review, group.items[i]);
    terminal_end_line(terminal);
}

static size_t findings_in(EntryList group) {
    size_t count = 0;
    for (size_t i = 0; i < group.count; i++)
        count += group.items[i].findings.count;
    return count;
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
    size_t needed = 0;
    for (size_t i = 0; i < groups.count; i++) {
        total += findings_in(groups.items[i]);
        needed += groups.items[i].count + 2;
    }
    bool is_cut = !options->all_findings && needed > LINES_OF_FINDINGS;
    for (size_t i = 0; i < groups.count && !(is_cut && lines + 3 > LINES_OF_FINDINGS - LINES_OF_COUNTS);
         i++) {
        EntryList group = groups.items[i];
        group.count = is_cut ? min_size(group.count, FINDINGS_IN_GROUP) : group.count;
        print_group(terminal, review, group);
        shown += findings_in(group);
        lines += group.count + 2;
    }
    if (shown == total)
        return;
    terminal_line(terminal, STYLE_BOLD,
                  "These are the worst %zu of %s. Add --all to see the rest, or name a folder or a file.",
                  shown, count_text(&terminal->arena, (double)total, "finding"));
    print_rule_counts(terminal, review);
}
