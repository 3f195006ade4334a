#include "engine/dashboard/dashboard.h"

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/request.h"
#include "report/dashboard/dashboard_json.h"
#include "report/formats/badge.h"
#include "report/report.h"

enum { FLAG_BADGE = FLAG_OWN };

static const char usual_output[] = "assay-dashboard.html";

static bool write_badge(const Summary *summary, const Arguments *arguments, Error *err) {
    Destination destination;
    if (!argument_given(arguments, FLAG_BADGE))
        return true;
    if (!destination_open(&destination, argument_value(arguments, FLAG_BADGE), arguments->arena, err))
        return false;
    badge_write(destination.stream, summary);
    return destination_close(&destination, err);
}

static bool announce(const Dashboard *dashboard, const char *path, const Arguments *arguments, Error *err) {
    Arena *arena = arguments->arena;
    const double *values = dashboard->review.summary.values;
    const char *grade = score_grade(values[METRIC_SCORE]);
    const char *message = arena_printf(arena, "Wrote %s: %s, %s of debt. Open it in a browser.", path,
                                       grade ? arena_printf(arena, "grade %s", grade) : "no grade",
                                       debt_text(values[METRIC_DEBT_MINUTES], arena));
    return print_outcome(arguments, &(Outcome){.message = message, .next_step = dashboard->history->note},
                         err);
}

static bool write_dashboard(const Dashboard *dashboard, const Workspace *workspace,
                            const Arguments *arguments, Error *err) {
    const char *path = argument_value(arguments, FLAG_OUTPUT);
    Destination destination;
    if (!path && !wants_json(arguments))
        path = usual_output;
    if ((path == usual_output && !output_is_no_link(path, err)) ||
        !destination_open(&destination, path, arguments->arena, err))
        return false;
    bool is_a_file = destination.file.temporary != NULL;
    if (wants_json(arguments))
        report_dashboard_json(destination.stream, dashboard);
    else
        report_html.write(destination.stream, &dashboard->review,
                          &(ReportOptions){.dashboard = dashboard, .jobs = workspace->worker_count});
    return destination_close(&destination, err) &&
           (wants_json(arguments) || !is_a_file || announce(dashboard, path, arguments, err));
}

static ExitCode run(const Arguments *arguments, Error *err) {
    CliWorkspace cli;
    Period period;
    History history;
    const Review *review = NULL;
    Dashboard dashboard;
    DashboardRequest request = {&history, argument_given(arguments, FLAG_NO_SOURCE)};
    bool ok = cli_workspace_open(&cli, arguments, arguments->operands, err) &&
              argument_period(&period, arguments, err) &&
              history_measure(&history, &cli.workspace, period, err) &&
              workspace_review(&review, &cli.workspace, err) &&
              dashboard_gather(&dashboard, review, &cli.workspace, request, err) &&
              write_badge(&review->summary, arguments, err) &&
              write_dashboard(&dashboard, &cli.workspace, arguments, err);
    if (ok)
        workspace_end_stage(&cli.workspace, "report");
    workspace_close(&cli.workspace);
    return ok ? EXIT_PASSED : EXIT_TROUBLE;
}

const CliCommand command_dashboard = {
    .name = "dashboard",
    .operands = "[PATH...]",
    .summary = "Write one offline page: the grade, its trend, and what to fix first",
    .examples = "  assay dashboard                               writes assay-dashboard.html\n"
                "  assay dashboard src/parser --from \"3 months ago\"\n"
                "  assay dashboard --no-source --output index.html --badge badge.svg\n"
                "  assay dashboard --format json                 the data behind the page\n",
    .flags = COMMON_FLAGS | REVIEW_FLAGS | INPUT_FLAGS | PERIOD_FLAGS | FLAG(OUTPUT) | FLAG(NO_SOURCE),
    .formats = "html json",
    .own_help = {[FLAG_OUTPUT] = "write there instead of to assay-dashboard.html; - is standard output"},
    .options = {{"--badge", 0, "FILE", "also write an SVG badge with the grade"}},
    .run = run,
};
