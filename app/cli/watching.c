#include "app/cli/watching.h"

#include <poll.h>

#include "app/cli/output.h"
#include "sources/watch.h"

/* A save or a checkout is several events. */
enum { QUIET_MS = 30, MOST_WAITS = 30 };

static void wait_for_change(const Watch *watch) {
    struct pollfd source = {watch->descriptor, POLLIN};
    while (!watch_has_change(watch))
        poll(&source, 1, -1);
    for (int i = 0; i < MOST_WAITS && poll(&source, 1, QUIET_MS) > 0; i++)
        watch_has_change(watch);
}

static bool start_watching(Watch *watch, Workspace *workspace, Error *err) {
    Project whole = workspace->project;
    whole.reads_all = true;
    return watch_start(watch, &whole, workspace->settings.include.count, &workspace->arena, err) &&
           (!watch->is_partial ||
            fail(
                err,
                "the system's limit on watches is reached. Raise fs.inotify.max_user_watches or max_user_instances."));
}

/* A broken rule file ends no watch: it is about to be mended. */
static bool take_turn(const Arguments *arguments, Reviewer *review, Error *err) {
    CliWorkspace cli;
    Watch watch = {.descriptor = -1};
    bool is_open = cli_workspace_open(&cli, arguments, arguments->operands, err);
    Error problem = *err;
    bool ok = cli.workspace.project.top && start_watching(&watch, &cli.workspace, err);
    if (ok && is_interactive(stdout))
        fputs("\033[H\033[2J", stdout);
    if (ok && (!is_open || review(&cli.workspace, arguments, &problem) == EXIT_TROUBLE))
        print_notice(problem.message);
    fflush(stdout);
    if (ok)
        wait_for_change(&watch);
    watch_stop(&watch);
    workspace_close(&cli.workspace);
    return ok;
}

void review_on_each_change(const Arguments *arguments, Reviewer *review, Error *err) {
    if (argument_given(arguments, FLAG_OUTPUT) || argument_given(arguments, FLAG_REPORT)) {
        error_set(
            err,
            "--watch prints its reports, since writing one would start the next review. Leave out --output and --report.");
        return;
    }
    for (bool goes_on = true; goes_on;) {
        Arena arena = {0};
        Arguments own = *arguments;
        own.arena = &arena;
        goes_on = take_turn(&own, review, err);
        arena_free(&arena);
    }
}
