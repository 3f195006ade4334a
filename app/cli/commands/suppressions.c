#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/request.h"
#include "report/report.h"

static ExitCode run(const Arguments *arguments, Error *err) {
    CliWorkspace cli;
    const Review *review = NULL;
    Destination destination;
    bool ok = cli_workspace_open(&cli, arguments, arguments->operands, err) &&
              workspace_review(&review, &cli.workspace, err) &&
              destination_open(&destination, argument_value(arguments, FLAG_OUTPUT), arguments->arena, err);
    if (ok && wants_json(arguments))
        report_suppressions_json(destination.stream, review);
    else if (ok)
        report_suppressions_text(destination.stream, review, &(ReportOptions){.colour = destination.colour});
    ok = ok && destination_close(&destination, err);
    workspace_close(&cli.workspace);
    return ok ? EXIT_PASSED : EXIT_TROUBLE;
}

const CliCommand command_suppressions = {
    .name = "suppressions",
    .operands = "[PATH...]",
    .summary = "List the assay-ignore comments, and what each hides",
    .examples = "  assay suppressions\n"
                "  assay suppressions src --format json\n",
    .flags = COMMON_FLAGS | REVIEW_FLAGS | FLAG(OUTPUT),
    .run = run,
};
