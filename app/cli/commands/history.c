#include "engine/history/history.h"

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/request.h"
#include "engine/dashboard/advice.h"
#include "report/history.h"

static bool wants_csv(const Arguments *arguments) {
    const char *format = argument_value(arguments, FLAG_FORMAT);
    return format && strcmp(format, "csv") == 0;
}

static bool print(HistoryReport report, const Arguments *arguments, Error *err) {
    Destination destination;
    if (!destination_open(&destination, argument_value(arguments, FLAG_OUTPUT), arguments->arena, err))
        return false;
    if (wants_json(arguments)) {
        report_history_json(destination.stream, report);
    } else if (wants_csv(arguments)) {
        report_history_csv(destination.stream, report.history);
        if (report.history->note) /* a table has no place for it */
            fprintf(stderr, "assay: %s\n", report.history->note);
    } else {
        report_history_text(destination.stream, report,
                            &(ReportOptions){.colour = destination.colour,
                                             .all_findings = argument_given(arguments, FLAG_ALL),
                                             .columns = display_columns(destination.stream)});
    }
    return destination_close(&destination, err);
}

static bool measure_and_print(CliWorkspace *cli, const Arguments *arguments, Error *err) {
    Period period;
    History history;
    const Review *review = NULL;
    Advice advice;
    if (!argument_period(&period, arguments, err) || !history_measure(&history, &cli->workspace, period, err))
        return false;
    if (history.points.count == 0)
        return fail(err, "%s `assay check` reviews the files as they are.", history.note);
    /* The advice is about the files on disk, whose lines the reader is going to open. */
    cli->request.may_be_empty = cli->request.no_baseline = true;
    if (!wants_csv(arguments) &&
        !(workspace_review(&review, &cli->workspace, err) &&
          advice_draw(&advice, review, &cli->workspace, (AdviceRequest){true, USUAL_FIXES}, err)))
        return false;
    return print((HistoryReport){&history, review, &advice}, arguments, err);
}

static ExitCode run(const Arguments *arguments, Error *err) {
    CliWorkspace cli;
    bool ok = cli_workspace_open(&cli, arguments, arguments->operands, err) &&
              measure_and_print(&cli, arguments, err);
    workspace_close(&cli.workspace);
    return ok ? EXIT_PASSED : EXIT_TROUBLE;
}

const CliCommand command_history = {
    .name = "history",
    .operands = "[PATH...]",
    .summary = "Measure past commits by today's rules, and say what to fix first",
    .examples = "  assay history                                 the last year\n"
                "  assay history src/parser --commits 20\n"
                "  assay history --from 2020-01-01 --format csv --output history.csv\n",
    .flags = COMMON_FLAGS | REVIEW_FLAGS | PERIOD_FLAGS | FLAG(OUTPUT) | FLAG(ALL),
    .formats = "text json csv",
    .own_help = {[FLAG_ALL] = "list more than five hotspots and fixes"},
    .run = run,
};
