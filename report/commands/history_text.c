/* For a terminal: the commits, oldest first, then the trend and what to do about it. */
#include "base/utf8.h"
#include "model/score.h"
#include "report/history.h"
#include "report/terminal.h"
#include "report/wording.h"

enum { ITEMS_IN_LIST = 5, NUMBERS_WIDTH = 77, SHORTEST_SUBJECT = 20, USUAL_SUBJECT = 50 };

static const char *cell(Terminal *terminal, const HistoryPoint *point, Metric metric) {
    return number_text(&terminal->arena, point->summary.values[metric]);
}

static void print_point(Terminal *terminal, const HistoryPoint *point, size_t room) {
    const double *values = point->summary.values;
    Str whole = str_of(point->commit.subject),
        subject = whole.size > room ? utf8_prefix(whole, room - 1) : whole;
    terminal_print(terminal, STYLE_DIM, "%.10s  %.8s", point->commit.date, point->commit.id);
    if (isnan(values[METRIC_SCORE]))
        terminal_print(terminal, STYLE_BOLD, " %7s", "-");
    else
        terminal_print(terminal, STYLE_BOLD, " %5.1f %s", values[METRIC_SCORE],
                       score_grade(values[METRIC_SCORE]));
    terminal_print(terminal, STYLE_PLAIN, " %10s %7s %8s %7.2f%% %10s",
                   cell(terminal, point, METRIC_CODE_LINES), cell(terminal, point, METRIC_TOTAL_ERRORS),
                   cell(terminal, point, METRIC_TOTAL_WARNINGS), values[METRIC_DUPLICATION_PERCENT],
                   cell(terminal, point, METRIC_DEBT_MINUTES));
    terminal_line(terminal, STYLE_DIM, " %.*s%s", STR_ARG(subject), subject.size < whole.size ? "…" : "");
}

static void print_step(Terminal *terminal, const History *history, Metric metric, const char *label) {
    double first = history->points.items[0].summary.values[metric],
           last = array_last(history->points).summary.values[metric];
    terminal_print(terminal, STYLE_PLAIN, "  %-13s %5.1f → %5.1f", label, first, last);
    if (first != last)
        terminal_print(terminal, last > first ? STYLE_GREEN : STYLE_RED, "  %+.1f", last - first);
    terminal_end_line(terminal);
}

static void print_trend(Terminal *terminal, const History *history) {
    const HistoryPoint *first = history->points.items, *last = &array_last(history->points);
    size_t commits = first->age - last->age + 1;
    Arena *arena = &terminal->arena;
    terminal_end_line(terminal);
    terminal_line(terminal, STYLE_BOLD, "From %.10s to %.10s: %s%s", first->commit.date, last->commit.date,
                  count_text(arena, (double)commits, "commit"),
                  commits > history->points.count
                      ? arena_printf(arena, ", %zu of them shown", history->points.count)
                      : "");
    print_step(terminal, history, METRIC_SCORE, "Score");
    for (size_t i = 0; i < SCORE_PART_COUNT; i++)
        print_step(terminal, history, score_parts[i].metric, score_parts[i].label);
    terminal_line(terminal, STYLE_PLAIN, "  %-13s %s → %s", "Debt",
                  debt_text(first->summary.values[METRIC_DEBT_MINUTES], arena),
                  debt_text(last->summary.values[METRIC_DEBT_MINUTES], arena));
}

static void print_rest(Terminal *terminal, size_t count, size_t limit) {
    if (count > limit)
        terminal_line(terminal, STYLE_DIM, "  and %s more; --all lists them",
                      number_text(&terminal->arena, (double)(count - limit)));
}

static void print_hotspots(Terminal *terminal, HistoryReport report, size_t limit) {
    const Advice *advice = report.advice;
    if (advice->hotspots.count == 0)
        return;
    terminal_end_line(terminal);
    terminal_line(terminal, STYLE_BOLD, "Hotspots, by the %s since %.10s",
                  count_text(&terminal->arena, (double)advice->commits, "commit"), advice->since);
    terminal_line(terminal, STYLE_DIM, "  heat  complexity  commits  authors  file");
    for (size_t i = 0; i < min_size(advice->hotspots.count, limit); i++) {
        Hotspot hotspot = advice->hotspots.items[i];
        terminal_line(terminal, STYLE_PLAIN, "%6.0f %11u %8u %8u  %s", hotspot.heat, hotspot.complexity,
                      advice->churn[hotspot.file].commits, advice->churn[hotspot.file].authors,
                      report.review->files.items[hotspot.file].path);
    }
    print_rest(terminal, advice->hotspots.count, limit);
}

static void print_coupled(Terminal *terminal, HistoryReport report, size_t limit) {
    CoupleList pairs = report.advice->coupled;
    const ReviewFile *files = report.review->files.items;
    if (pairs.count == 0)
        return;
    terminal_end_line(terminal);
    terminal_line(terminal, STYLE_BOLD, "Files that change together");
    terminal_line(terminal, STYLE_DIM, "  share  commits  import  files");
    for (const Couple *pair = pairs.items; pair < pairs.items + min_size(pairs.count, limit); pair++)
        terminal_line(terminal, STYLE_PLAIN, "%6.0f%% %8u  %-6s  %s and %s", pair->share * 100, pair->commits,
                      pair->has_import ? "yes" : "no", files[pair->files[0]].path,
                      files[pair->files[1]].path);
    print_rest(terminal, pairs.count, limit);
}

static void print_fixes(Terminal *terminal, const char *title, const Review *review, FixList fixes,
                        size_t limit) {
    if (fixes.count == 0)
        return;
    terminal_end_line(terminal);
    terminal_line(terminal, STYLE_BOLD, "%s", title);
    for (size_t i = 0; i < min_size(fixes.count, limit); i++) {
        const Fix *fix = &fixes.items[i];
        const Finding *lead = &review->findings.items[fix->findings.items[0]];
        terminal_print(terminal, STYLE_PLAIN, "%3zu. %s (%s)  ", i + 1, fix->action,
                       debt_text(fix->minutes, &terminal->arena));
        terminal_line(terminal, STYLE_CYAN, "%s:%u", lead->path, lead->line);
        terminal_line(terminal, STYLE_DIM, "     %s%s%s", fix->reason, lead->rule->advice ? " " : "",
                      lead->rule->advice ? lead->rule->advice : "");
    }
    print_rest(terminal, fixes.count, limit);
}

void report_history_text(FILE *stream, HistoryReport report, const ReportOptions *options) {
    Terminal terminal = {.stream = stream, .colour = options->colour};
    const History *history = report.history;
    size_t limit = options->all_findings ? SIZE_MAX : ITEMS_IN_LIST;
    size_t room = options->columns
                      ? max_size(options->columns, NUMBERS_WIDTH + SHORTEST_SUBJECT) - NUMBERS_WIDTH
                      : USUAL_SUBJECT;
    terminal_line(&terminal, STYLE_BOLD, "%-10s  %-8s %7s %10s %7s %8s %8s %10s %s", "date", "commit",
                  "score", "code lines", "errors", "warnings", "copied", "debt (min)", "subject");
    for (size_t i = 0; i < history->points.count; i++)
        print_point(&terminal, &history->points.items[i], room);
    if (history->points.count > 1)
        print_trend(&terminal, history);
    if (history->note)
        terminal_line(&terminal, STYLE_YELLOW, "%s", history->note);
    print_hotspots(&terminal, report, limit);
    print_coupled(&terminal, report, limit);
    print_fixes(&terminal, "Fix first", report.review, report.advice->fix_first, limit);
    print_fixes(&terminal, "Quick wins", report.review, report.advice->quick_wins, limit);
    arena_free(&terminal.arena);
}
