#include "sources/hook.h"
#include "app/cli/command.h"
#include "app/cli/output.h"
#include "base/system.h"

enum { FLAG_WARN_ONLY = FLAG_OWN };

static bool install(Outcome *outcome, const Project *project, const Arguments *arguments, Error *err) {
    Arena *arena = arguments->arena;
    const char *program = file_real_path(system_own_program(), arena);
    bool warn_only = argument_given(arguments, FLAG_WARN_ONLY);
    HookResult result;
    if (!hook_install(&result, project, program ? program : "assay", warn_only, arena, err))
        return false;
    outcome->path = result.path;
    outcome->message =
        arena_printf(arena, "Installed %s. It runs `assay check --staged` before each commit%s.", result.path,
                     warn_only ? ", and only warns" : "");
    outcome->next_step =
        result.kept ? arena_printf(arena, "The earlier hook still runs first, from %s.", result.kept) : NULL;
    return true;
}

static bool uninstall(Outcome *outcome, const Project *project, const Arguments *arguments, Error *err) {
    HookResult result;
    if (!hook_uninstall(&result, project, arguments->arena, err))
        return false;
    outcome->path = result.path;
    outcome->message = arena_printf(
        arguments->arena, result.changed ? "Removed assay's hook from %s." : "No hook of assay's is at %s.",
        result.path);
    outcome->next_step = result.kept ? "The earlier hook is back in its place." : NULL;
    return true;
}

static ExitCode run(const Arguments *arguments, Error *err) {
    const char *actions[] = {"install", "uninstall"};
    Project project = {0};
    Outcome outcome = {0};
    bool ok =
        (arguments->operands.count == 1 || fail(err, "say `assay hook install` or `assay hook uninstall`")) &&
        argument_choice(arguments->operands.items[0], "action", (StringList){actions, COUNT(actions), 0},
                        arguments->arena, err) &&
        project_locate(&project, (StringList){0}, arguments->arena, err) &&
        (strcmp(arguments->operands.items[0], "install") == 0 ? install : uninstall)(&outcome, &project,
                                                                                     arguments, err) &&
        print_outcome(arguments, &outcome, err);
    project_close(&project);
    return ok ? EXIT_PASSED : EXIT_TROUBLE;
}

const CliCommand command_hook = {
    .name = "hook",
    .operands = "install | uninstall",
    .summary = "Check each commit from Git's pre-commit hook",
    .examples = "  assay hook install\n"
                "  assay hook install --warn-only\n"
                "  assay hook uninstall\n",
    .flags = COMMON_FLAGS,
    .options = {{"--warn-only", 0, NULL, "show the findings, but never stop a commit"}},
    .run = run,
};
