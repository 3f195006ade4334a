#include "engine/history/replay.h"

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/request.h"
#include "report/commands/replay.h"

static bool print(const Replay *replay, const Arguments *arguments, Error *err) {
    Destination destination;
    if (!destination_open(&destination, argument_value(arguments, FLAG_OUTPUT), arguments->arena, err))
        return false;
    if (wants_json(arguments))
        report_replay_json(destination.stream, replay);
    else
        report_replay_text(destination.stream, replay,
                           &(ReportOptions){.colour = destination.colour,
                                            .all_findings = argument_given(arguments, FLAG_ALL)});
    return destination_close(&destination, err);
}

static ExitCode run(const Arguments *arguments, Error *err) {
    CliWorkspace cli;
    Period period;
    Replay replay;
    bool ok = cli_workspace_open(&cli, arguments, arguments->operands, err) &&
              argument_period(&period, arguments, err) &&
              replay_commits(&replay, &cli.workspace, period, err) && print(&replay, arguments, err);
    workspace_close(&cli.workspace);
    return ok ? EXIT_PASSED : EXIT_TROUBLE;
}

const CliCommand command_replay = {
    .name = "replay",
    .operands = "[PATH...]",
    .summary = "List the past commits that today's rules would have blocked",
    .examples = "  assay replay                                  the last 100 commits\n"
                "  assay replay --config assay:strict --from \"3 months ago\"\n"
                "  assay replay --set cognitive-complexity.max=35\n",
    .flags = COMMON_FLAGS | REVIEW_FLAGS | PERIOD_FLAGS | FLAG(OUTPUT) | FLAG(ALL),
    .own_help = {[FLAG_ALL] = "list every commit and finding"},
    .run = run,
};
