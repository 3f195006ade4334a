#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/request.h"
#include "base/path.h"
#include "engine/explain/starter.h"
#include "engine/history/replay.h"
#include "report/commands/replay.h"
#include "report/wording.h"

static const char *next_step(const Review *review, const Workspace *workspace, Arena *arena) {
    const char *found = count_text(arena, review->summary.values[METRIC_ERRORS], "error");
    if (!workspace->project.repository)
        return review->passed
                   ? "Next: run `assay check`."
                   : arena_printf(
                         arena, "Next: see the %s with `assay check`, or accept them with `assay baseline`.",
                         found);
    if (review->passed)
        return "Next: run `assay hook install` to check each commit.";
    return arena_printf(
        arena,
        "Next: run `assay hook install` to check each commit. It does not blame you for the %s there now; `assay check` shows them, and `assay baseline` accepts them.",
        found);
}

/* The rule file is there by now, so a history that cannot be read only costs this sentence. */
static const char *past_verdicts(Workspace *workspace) {
    Replay replay;
    Error unread;
    if (!replay_commits(&replay, workspace, (Period){0}, &unread) || replay.commits.count == 0)
        return "";
    return arena_printf(&workspace->arena, " %s%s", replay_sentence(&replay, &workspace->arena),
                        replay.blocked + replay.warned ? " `assay replay` lists them." : "");
}

static bool initialize(const Arguments *arguments, Workspace *workspace, Error *err) {
    const char *path = path_join(&workspace->arena, workspace->project.top, RULE_FILE_NAME);
    const Review *review = NULL;
    if (file_exists(path))
        return fail(
            err, "%s exists already, and is left as it is. Edit it, or see what it says with `assay rules`.",
            path);
    if (!workspace_review(&review, workspace, err) ||
        !file_create(path, starter_rule_file(review, &workspace->arena), err))
        return false;
    Outcome outcome = {.path = path,
                       .message =
                           arena_printf(&workspace->arena, "Wrote %s.%s", path, past_verdicts(workspace)),
                       .next_step = next_step(review, workspace, &workspace->arena)};
    return print_outcome(arguments, &outcome, err);
}

static ExitCode run(const Arguments *arguments, Error *err) {
    CliWorkspace cli;
    bool ok = cli_workspace_open(&cli, arguments, (StringList){0}, err);
    cli.request.may_be_empty = true;
    ok =
        ok &&
        (arguments->operands.count == 0 || fail(err, "`assay init` takes no path. Run it in the project.")) &&
        initialize(arguments, &cli.workspace, err);
    workspace_close(&cli.workspace);
    return ok ? EXIT_PASSED : EXIT_TROUBLE;
}

const CliCommand command_init = {
    .name = "init",
    .operands = "",
    .summary = "Write a first assay.json for this project",
    .examples = "  assay init\n",
    .flags = COMMON_FLAGS | FLAG(JOBS) | FLAG(NO_CACHE) | FLAG(CACHE_DIR),
    .run = run,
};
