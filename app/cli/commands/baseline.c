#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/request.h"
#include "base/encoding.h"
#include "engine/policy.h"
#include "report/wording.h"

enum { FLAG_TIGHTEN = FLAG_OWN };

static bool load_earlier(Baseline *out, Run *run, bool tightens, Error *err) {
    bool exists = false;
    if (!policy_load_baseline(out, &exists, run, NULL, err)) {
        /* Written anew for the whole project, it can replace a file that no longer reads. */
        out->count = 0;
        FileContents contents;
        return !tightens && project_selects(&run->project, "") &&
               file_read(&contents, policy_baseline_path(run), (size_t)BASELINE_LIMIT_MB << 20,
                         &run->arena) == 0 &&
               !baseline_is_worth_keeping(text_decode(contents.bytes, &run->arena), &run->arena);
    }
    return exists || !tightens ||
           fail(err, "there is no %s to tighten. Write one with `assay baseline`.",
                policy_baseline_path(run));
}

static bool write_baseline(const Arguments *arguments, Run *run, Error *err) {
    bool tightens = argument_given(arguments, FLAG_TIGHTEN);
    Baseline earlier = {0};
    Review review;
    OutputFile file;
    if (!load_earlier(&earlier, run, tightens, err))
        return false;
    /* A clone is found only with both its ends, and code may have moved anywhere. */
    Project named = project_widen(&run->project);
    if (!run_review(&review, run, err))
        return false;
    policy_mark_unseen(&earlier, &review, run);
    Baseline baseline = tightens ? baseline_tighten(&earlier, &review, &run->arena)
                                 : baseline_renew(&earlier, &review, &named, &run->arena);
    baseline = baseline_narrow(&earlier, baseline, &named, &run->arena);
    const char *path = policy_baseline_path(run);
    if (!output_open(&file, path, &run->arena, err))
        return false;
    baseline_write(file.stream, &baseline);
    const char *held = number_text(&run->arena, (double)baseline.count);
    Outcome outcome = {.path = path, .count_name = "entries", .count = (double)baseline.count};
    outcome.message = tightens ? arena_printf(&run->arena, "Tightened %s. Entries: %s, down from %s.", path,
                                              held, number_text(&run->arena, (double)earlier.count))
                               : arena_printf(&run->arena, "Wrote %s. Entries: %s.", path, held);
    outcome.next_step = "Commit it. `assay check` now fails only for what is new or worse.";
    if (tightens && baseline.count == earlier.count) {
        outcome.message = arena_printf(&run->arena, "Tightened %s. Entries: %s, with none gone.", path, held);
        outcome.next_step = "Values that fell were lowered. Commit it if it has changed.";
    }
    return output_commit(&file, err) && print_outcome(arguments, &outcome, err);
}

static ExitCode run(const Arguments *arguments, Error *err) {
    CliRun cli;
    bool ok = cli_run_open(&cli, arguments, arguments->operands, err);
    cli.request.no_baseline = true;
    int lock = ok ? folder_lock(cli.run.project.top) : -1;
    ok = ok && output_is_no_link(policy_baseline_path(&cli.run), err) &&
         write_baseline(arguments, &cli.run, err);
    folder_unlock(lock);
    run_close(&cli.run);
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
