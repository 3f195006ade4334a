/* `check` and `analyze` are the same review, shown and judged differently. */
#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/piped.h"
#include "app/cli/watching.h"
#include "engine/dashboard/dashboard.h"
#include "report/report.h"

enum { FLAG_STDIN_NAME = FLAG_OWN, FLAG_WATCH, FLAG_LINK_BASE };

typedef struct {
    const ReportFormat *format;
    const char *path; /* NULL for standard output */
} WantedReport;

typedef Array(WantedReport) WantedReports;

static bool list_reports(WantedReports *out, const Arguments *arguments, Error *err) {
    Arena *arena = arguments->arena;
    const char *format = argument_value(arguments, FLAG_FORMAT);
    array_push(
        arena, *out,
        (WantedReport){report_format(format ? format : "text"), argument_value(arguments, FLAG_OUTPUT)});
    for (size_t i = 0; i < arguments->values[FLAG_REPORT].count; i++) {
        const char *request = arguments->values[FLAG_REPORT].items[i], *equals = strchr(request, '=');
        if (!equals || !equals[1])
            return fail(err, "--report takes FORMAT=FILE, such as sarif=assay.sarif, not \"%s\"", request);
        format = str_copy(arena, (Str){request, (size_t)(equals - request)});
        if (!argument_choice(format, "format", report_format_names(arena), arena, err))
            return false;
        array_push(arena, *out, (WantedReport){report_format(format), equals + 1});
    }
    return true;
}

static bool wants_page(WantedReports reports) {
    for (size_t i = 0; i < reports.count; i++)
        if (reports.items[i].format == &report_html)
            return true;
    return false;
}

/* The files come first: if one cannot be written, no verdict has been printed. */
static bool write_reports(WantedReports reports, const Review *review, Workspace *workspace,
                          const Arguments *arguments, ReportOptions options, Error *err) {
    Dashboard dashboard;
    DashboardRequest request = {.no_source = argument_given(arguments, FLAG_NO_SOURCE)};
    if (wants_page(reports)) {
        if (!dashboard_gather(&dashboard, review, workspace, request, err))
            return false;
        options.dashboard = &dashboard;
        options.jobs = workspace->worker_count;
    }
    for (size_t i = reports.count; i-- > 0;) {
        Destination destination;
        if (!destination_open(&destination, reports.items[i].path, arguments->arena, err))
            return false;
        options.colour = destination.colour;
        reports.items[i].format->write(destination.stream, review, &options);
        if (!destination_close(&destination, err))
            return false;
    }
    return true;
}

static ExitCode fill_shard(const Arguments *arguments, Error *err) {
    CliWorkspace cli;
    size_t files = 0;
    bool ok = cli_workspace_open(&cli, arguments, arguments->operands, err) &&
              workspace_shard(&files, &cli.workspace, err);
    workspace_close(&cli.workspace);
    Outcome outcome = {
        .message = arena_printf(arguments->arena, "Shard %s is in the cache. Files: %zu.",
                                argument_value(arguments, FLAG_SHARD), files),
        .next_step =
            "Nothing was judged. Run the same command without --shard, with a --cache-dir for each shard.",
        .count_name = "files",
        .count = (double)files};
    return ok && print_outcome(arguments, &outcome, err) ? EXIT_PASSED : EXIT_TROUBLE;
}

/* A pipeline that lost its --coverage has a fault of its own, which is not the code's. */
static bool has_needed_coverage(const Workspace *workspace, bool is_analysis, Error *err) {
    const ReviewRequest *request = workspace->request;
    if (is_analysis || request->coverage.count || request->coverage_is_optional)
        return true;
    for (size_t i = 0; i < workspace->settings.gates.count; i++) {
        const Gate *gate = &workspace->settings.gates.items[i];
        if (metric_needs_coverage(gate->metric) &&
            (!gate->is_on_change || request->is_staged || request->since))
            return json_fail(
                err, gate->origin,
                "this gate on %s has no coverage to judge. Give --coverage FILE, or skip it with --coverage-optional.",
                metric_names[gate->metric]);
    }
    return true;
}

static bool read_link_base(ReportOptions *options, const Arguments *arguments, Error *err) {
    const char *given = argument_value(arguments, FLAG_LINK_BASE);
    Str base = str_of(given ? given : "");
    base.size -= str_ends(base, "/");
    options->link_base = given ? str_copy(arguments->arena, base) : NULL;
    return !given ||
           ((str_starts(base, "https://") || str_starts(base, "http://")) &&
            !strpbrk(given, " \t\r\n()<>|\\\"")) ||
           fail(err,
                "--link-base takes a percent-encoded address such as https://example.org/shop/blob/main");
}

static ExitCode review_and_report(Workspace *workspace, const Arguments *arguments, bool is_analysis,
                                  Error *err) {
    ReportOptions options = {.all_findings = is_analysis || argument_given(arguments, FLAG_ALL),
                             .all_numbers = is_analysis,
                             .is_hook = argument_given(arguments, FLAG_STAGED)};
    WantedReports reports = {0};
    const Review *review = NULL;
    if (!read_link_base(&options, arguments, err) || !list_reports(&reports, arguments, err) ||
        !has_needed_coverage(workspace, is_analysis, err) || !workspace_review(&review, workspace, err) ||
        !write_reports(reports, review, workspace, arguments, options, err))
        return EXIT_TROUBLE;
    workspace_end_stage(workspace, "report");
    return review->passed || is_analysis ? EXIT_PASSED : EXIT_GATE_FAILED;
}

static ExitCode review_once(const Arguments *arguments, bool is_analysis, Error *err) {
    if (argument_given(arguments, FLAG_SHARD))
        return fill_shard(arguments, err);
    CliWorkspace cli;
    const char *piped = argument_value(arguments, FLAG_STDIN_NAME);
    bool is_open = piped ? piped_workspace_open(&cli, arguments, piped, err)
                         : cli_workspace_open(&cli, arguments, arguments->operands, err);
    ExitCode code = is_open ? review_and_report(&cli.workspace, arguments, is_analysis, err) : EXIT_TROUBLE;
    workspace_close(&cli.workspace);
    return code;
}

static ExitCode review_again(Workspace *workspace, const Arguments *arguments, Error *err) {
    return review_and_report(workspace, arguments, false, err);
}

static ExitCode check(const Arguments *arguments, Error *err) {
    if (!argument_given(arguments, FLAG_WATCH))
        return review_once(arguments, false, err);
    if (argument_given(arguments, FLAG_STDIN_NAME))
        error_set(err, "--watch reads files, and --stdin-name a pipe. Choose one.");
    else
        review_on_each_change(arguments, review_again, err);
    return EXIT_TROUBLE;
}

static ExitCode analyze(const Arguments *arguments, Error *err) {
    return review_once(arguments, true, err);
}

#define REPORT_FLAGS                                                                                         \
    (COMMON_FLAGS | REVIEW_FLAGS | INPUT_FLAGS | FLAG(STAGED) | FLAG(SINCE) | FLAG(UNTIL) |                  \
     FLAG(CONFIG_FROM) | FLAG(NO_BASELINE) | FLAG(NO_SUPPRESSIONS) | FLAG(SHARD) | FLAG(OUTPUT) |            \
     FLAG(REPORT) | FLAG(NO_SOURCE) | FLAG(ALL) | FLAG(OWNER))

const CliCommand command_check = {
    .name = "check",
    .operands = "[PATH...]",
    .summary = "Review the code and apply the gates",
    .examples = "  assay check                                   the whole project\n"
                "  assay check src/parser                        one folder, with clones sought everywhere\n"
                "  assay check --staged                          what the next commit adds\n"
                "  assay check --since origin/main --config-from origin/main --report sarif=assay.sarif\n"
                "  assay check --since origin/main --coverage lcov.info --import ruff.sarif\n"
                "  assay check --config assay:strict\n"
                "  assay check --set cyclomatic-complexity.max=10 --set todo-comment=off\n"
                "  assay check --format json --output report.json\n",
    .flags = REPORT_FLAGS,
    .options = {{"--stdin-name", 0, "PATH", "review standard input as if it were saved there"},
                {"--watch", 0, NULL, "review again each time that a file is saved"},
                {"--link-base", 0, "URL", "in Markdown, link each place to URL/PATH#LLINE"}},
    .run = check,
};

const CliCommand command_analyze = {
    .name = "analyze",
    .operands = "[PATH...]",
    .summary = "Review the code and show every number; findings never fail it",
    .examples = "  assay analyze src/parser.c                    a table of its functions\n"
                "  assay analyze --format json --output metrics.json\n",
    .flags = REPORT_FLAGS,
    .run = analyze,
};
