#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/request.h"
#include "base/encoding.h"
#include "engine/policy.h"
#include "report/wording.h"

enum { FLAG_TIGHTEN = FLAG_OWN };

static bool load_earlier(Baseline *out, Workspace *workspace, bool tightens, Error *err) {
    bool exists = false;
    if (!policy_load_baseline(out, &exists, workspace_policy(workspace), NULL, err)) {
        /* Written anew for the whole project, it can replace a file that no longer reads. */
        out->count = 0;
        FileContents contents;
        return !tightens && project_selects(&workspace->project, "") &&
               file_read(&contents, policy_baseline_path(workspace_policy(workspace)),
                         (size_t)BASELINE_LIMIT_MB << 20, &workspace->arena) == 0 &&
               !baseline_is_worth_keeping(text_decode(contents.bytes, &workspace->arena), &workspace->arena);
    }
    return exists || !tightens ||
           fail(err, "there is no %s to tighten. Write one with `assay baseline`.",
                policy_baseline_path(workspace_policy(workspace)));
}

static bool write_baseline(const Arguments *arguments, Workspace *workspace, Error *err) {
    bool tightens = argument_given(arguments, FLAG_TIGHTEN);
    Baseline earlier = {0};
    const Review *review = NULL;
    OutputFile file;
    if (!load_earlier(&earlier, workspace, tightens, err))
        return false;
    /* A clone is found only with both its ends, and code may have moved anywhere. */
    Project named = project_widen(&workspace->project);
    if (!workspace_review(&review, workspace, err))
        return false;
    policy_mark_unseen(&earlier, review, workspace_policy(workspace));
    Baseline baseline = tightens ? baseline_tighten(&earlier, review, &workspace->arena)
                                 : baseline_renew(&earlier, review, &named, &workspace->arena);
    baseline = baseline_narrow(&earlier, baseline, &named, &workspace->arena);
    const char *path = policy_baseline_path(workspace_policy(workspace));
    if (!output_open(&file, path, &workspace->arena, err))
        return false;
    baseline_write(file.stream, &baseline);
    const char *held = number_text(&workspace->arena, (double)baseline.count);
    Outcome outcome = {.path = path, .count_name = "entries", .count = (double)baseline.count};
    outcome.message = tightens
                          ? arena_printf(&workspace->arena, "Tightened %s. Entries: %s, down from %s.", path,
                                         held, number_text(&workspace->arena, (double)earlier.count))
                          : arena_printf(&workspace->arena, "Wrote %s. Entries: %s.", path, held);
    outcome.next_step = "Commit it. `assay check` now fails only for what is new or worse.";
    if (tightens && baseline.count == earlier.count) {
        outcome.message =
            arena_printf(&workspace->arena, "Tightened %s. Entries: %s, with none gone.", path, held);
        outcome.next_step = "Values that fell were lowered. Commit it if it has changed.";
    }
    return output_commit(&file, err) && print_outcome(arguments, &outcome, err);
}

static ExitCode run(const Arguments *arguments, Error *err) {
    CliWorkspace cli;
    bool ok = cli_workspace_open(&cli, arguments, arguments->operands, err);
    cli.request.no_baseline = true;
    int lock = ok ? folder_lock(cli.workspace.project.top) : -1;
    ok = ok && output_is_no_link(policy_baseline_path(workspace_policy(&cli.workspace)), err) &&
         write_baseline(arguments, &cli.workspace, err);
    folder_unlock(lock);
    workspace_close(&cli.workspace);
    return ok ? EXIT_PASSED : EXIT_TROUBLE;
}

const CliCommand command_baseline = {
    .name = "baseline",
    .operands = "[PATH...]",
    .summary = "Accept today's findings, in assay-baseline.json",
    .examples = "  assay baseline                accept all that is there now\n"
                "  assay baseline --tighten      lock in what was fixed; adds and raises nothing\n",
    .flags = COMMON_FLAGS | REVIEW_FLAGS | FINDING_INPUT_FLAGS,
    .options = {{"--tighten", 0, NULL, "only lower or remove entries"}},
    .run = run,
};
