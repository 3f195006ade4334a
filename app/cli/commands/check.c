/* `check` and `analyze` are the same review, shown and judged differently. */
#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/request.h"
#include "engine/dashboard/dashboard.h"
#include "report/report.h"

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

static ExitCode review_and_report(const Arguments *arguments, bool is_analysis, Error *err) {
    ReportOptions options = {.all_findings = is_analysis || argument_given(arguments, FLAG_ALL),
                             .all_numbers = is_analysis,
                             .is_hook = argument_given(arguments, FLAG_STAGED)};
    WantedReports reports = {0};
    if (argument_given(arguments, FLAG_SHARD))
        return fill_shard(arguments, err);
    if (!list_reports(&reports, arguments, err))
        return EXIT_TROUBLE;
    CliWorkspace cli;
    const Review *review = NULL;
    ExitCode code = EXIT_TROUBLE;
    if (cli_workspace_open(&cli, arguments, arguments->operands, err) &&
        has_needed_coverage(&cli.workspace, is_analysis, err) &&
        workspace_review(&review, &cli.workspace, err) &&
        write_reports(reports, review, &cli.workspace, arguments, options, err)) {
        workspace_end_stage(&cli.workspace, "report");
        code = review->passed || is_analysis ? EXIT_PASSED : EXIT_GATE_FAILED;
    }
    workspace_close(&cli.workspace);
    return code;
}

static ExitCode check(const Arguments *arguments, Error *err) {
    return review_and_report(arguments, false, err);
}

static ExitCode analyze(const Arguments *arguments, Error *err) {
    return review_and_report(arguments, true, err);
}

#define REPORT_FLAGS                                                                                         \
    (COMMON_FLAGS | REVIEW_FLAGS | INPUT_FLAGS | FLAG(STAGED) | FLAG(SINCE) | FLAG(UNTIL) |                  \
     FLAG(CONFIG_FROM) | FLAG(NO_BASELINE) | FLAG(NO_SUPPRESSIONS) | FLAG(SHARD) | FLAG(OUTPUT) |            \
     FLAG(REPORT) | FLAG(NO_SOURCE) | FLAG(ALL))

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
