/* The report for a terminal: findings, what was not fully reviewed, the totals, the gates, the verdict. */
#include "report/coverage_wording.h"
#include "report/formats/text_parts.h"
#include "report/omissions.h"
#include "report/wording.h"

enum { FILES_IN_LIST = 3, IMPROVEMENTS_IN_LIST = 8, GAPS_IN_LIST = 8 };

static void end_list(Terminal *terminal, size_t count, size_t limit) {
    if (count > limit)
        terminal_line(terminal, STYLE_DIM, "  and %s more; --all lists them",
                      number_text(&terminal->arena, (double)(count - limit)));
    if (count)
        terminal_end_line(terminal);
}

static void print_improvements(Terminal *terminal, const Review *review, size_t limit) {
    ImprovementList list = improvements_of(review, &terminal->arena);
    if (list.count)
        terminal_line(terminal, STYLE_GREEN, "Better");
    for (size_t i = 0; i < min_size(list.count, limit); i++)
        terminal_line(terminal, STYLE_PLAIN, "  %s: %s", list.items[i].subject, list.items[i].step);
    end_list(terminal, list.count, limit);
}

static void print_list(Terminal *terminal, const char *title, StringList items, size_t limit) {
    if (items.count)
        terminal_line(terminal, STYLE_BOLD, "%s", title);
    for (size_t i = 0; i < min_size(items.count, limit); i++)
        terminal_line(terminal, STYLE_PLAIN, "  %s", items.items[i]);
    end_list(terminal, items.count, limit);
}

static void print_summary(Terminal *terminal, const Summary *summary) {
    terminal_line(terminal, STYLE_BOLD, "Summary");
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (!isnan(summary->values[metric]))
            terminal_line(terminal, STYLE_PLAIN, "  %-24s %10s", metric_names[metric],
                          number_text(&terminal->arena, summary->values[metric]));
    for (size_t i = 0; i < summary->added.count; i++)
        terminal_line(terminal, STYLE_PLAIN, "  %-24s %10s", summary->added.items[i].name,
                      number_text(&terminal->arena, summary->values[METRIC_FIRST_ADDED + i]));
    terminal_end_line(terminal);
}

static void print_gate(Terminal *terminal, const GateResult *result) {
    static const Style styles[] = {
        [GATE_PASSED] = STYLE_GREEN, [GATE_FAILED] = STYLE_RED, [GATE_SKIPPED] = STYLE_DIM};
    terminal_print(terminal, styles[result->status], "  %-8s", gate_status_names[result->status]);
    terminal_line(terminal, STYLE_PLAIN, " %s", gate_sentence(&terminal->arena, result));
}

static bool fails_on_findings(const Review *review) {
    for (size_t i = 0; i < review->gates.count; i++)
        if (review->gates.items[i].status == GATE_FAILED && gate_counts_findings(review->gates.items[i].gate))
            return true;
    return false;
}

static void print_verdict(Terminal *terminal, const Review *review, const ReportOptions *options) {
    if (fails_on_findings(review) && !review->change_name && !review->has_baseline && !options->all_numbers)
        terminal_line(
            terminal, STYLE_PLAIN,
            "Old code? Gate only changes with --staged or --since REV, or accept these with `assay baseline`.");
    if (options->all_numbers)
        terminal_print(terminal, STYLE_BOLD, "`assay check` would %s:", review->passed ? "pass" : "fail");
    else
        terminal_print(terminal, review->passed ? STYLE_GREEN : STYLE_RED,
                       "%s:", review->passed ? "PASSED" : "FAILED");
    terminal_line(terminal, STYLE_PLAIN, " %s", counts_text(&terminal->arena, review));
}

static bool has_nothing_to_say(const Review *review, const ReportOptions *options) {
    for (size_t i = 0; i < review->findings.count; i++)
        if (finding_counts(&review->findings.items[i]))
            return false;
    for (size_t i = 0; i < review->gates.count; i++)
        if (review->gates.items[i].status != GATE_PASSED)
            return false;
    return options->is_hook && !options->all_findings && review->passed;
}

static void print_totals(Terminal *terminal, const Review *review, const ReportOptions *options) {
    if (has_nothing_to_say(review, options)) {
        terminal_print(terminal, STYLE_GREEN, "PASSED:");
        terminal_line(terminal, STYLE_PLAIN, " %s. %s", counts_text(&terminal->arena, review),
                      scope_sentence(&terminal->arena, review));
        return;
    }
    terminal_line(terminal, STYLE_PLAIN, "%s", scope_sentence(&terminal->arena, review));
    terminal_line(terminal, STYLE_PLAIN, "%s", score_sentence(&terminal->arena, &review->summary));
    if (review->gates.count)
        terminal_line(terminal, STYLE_BOLD, "Gates");
    for (size_t i = 0; i < review->gates.count; i++)
        print_gate(terminal, &review->gates.items[i]);
    print_verdict(terminal, review, options);
}

static void write_report(FILE *stream, const Review *review, const ReportOptions *options) {
    Terminal terminal = {.stream = stream, .colour = options->colour};
    size_t limit = options->all_findings ? SIZE_MAX : FILES_IN_LIST;
    if (options->all_numbers)
        print_numbers(&terminal, review);
    print_findings(&terminal, review, options);
    print_improvements(&terminal, review, options->all_findings ? SIZE_MAX : IMPROVEMENTS_IN_LIST);
    print_list(&terminal, coverage_gaps_title(review), coverage_gaps(review, &terminal.arena),
               options->all_findings ? SIZE_MAX : GAPS_IN_LIST);
    print_list(&terminal, "Notices", review->notices, SIZE_MAX);
    OmissionList omissions = omissions_of(review, options->all_findings, &terminal.arena);
    print_list(&terminal, "Not reviewed", omission_lines(omissions, true, &terminal.arena), limit);
    print_list(&terminal, "Left out", omission_lines(omissions, false, &terminal.arena), limit);
    if (options->all_numbers)
        print_summary(&terminal, &review->summary);
    print_totals(&terminal, review, options);
    arena_free(&terminal.arena);
}

const ReportFormat report_text = {"text", write_report};
