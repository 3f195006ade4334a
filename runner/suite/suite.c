#include "runner/suite/suite.h"

#include <math.h>
#include <signal.h>
#include <unistd.h>

#include "base/path.h"
#include "runner/sandbox/sandbox.h"
#include "runner/suite/environment.h"
#include "runner/suite/leavings.h"
#include "runner/suite/run_folder.h"
#include "runner/suite/transcript.h"

#define MIB (1024.0 * 1024)
#define GIB (1024 * MIB)
#define SIGNAL_CHECK_SECONDS 0.2

const Limits suite_limits = {{600, 0, 8 * GIB, 4096, 256 * MIB, 4 * GIB, 32 * GIB}};

typedef struct {
    Job job;
    StringList command;
    bool copies;    /* since an overlay did not do */
    RunFolder warm; /* its `folder` is NULL if there is none */
} Suite;

typedef struct {
    Suite *suite;
    SourceTree tree;
    RunOptions options;
    RunResult result;
    bool has_crossed_devices;
    Arena *arena;
} SuiteRun;

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t interruption;

static void note_interruption(int number) {
    interruption = number;
}

static void hold_signals(struct sigaction *before) {
    for (size_t i = 0; i < COUNT(ending_signals); i++)
        if (sigaction(ending_signals[i], NULL, &before[i]) == 0 && before[i].sa_handler != SIG_IGN)
            sigaction(ending_signals[i],
                      &(struct sigaction){.sa_handler = note_interruption, .sa_flags = SA_RESTART}, NULL);
}

static void release_signals(const struct sigaction *before) {
    for (size_t i = 0; i < COUNT(ending_signals); i++)
        sigaction(ending_signals[i], &before[i], NULL);
    if (interruption)
        raise(interruption);
}

static bool is_over(const SuiteRun *suite_run, const Transcript *transcript) {
    return interruption ||
           (suite_run->options.stops_at_failure && result_reader_has_failure(transcript->results));
}

static void execute(SuiteRun *suite_run, TestRun *out, const Job *job, const RunFolder *run_folder) {
    Transcript *transcript = arena_new(suite_run->arena, Transcript, 1);
    transcript_start(transcript, out, job->environment, suite_run->arena);
    out->hides_reads = !reads_watch(run_folder, suite_run->options.watched, suite_run->arena);
    Sandbox *sandbox =
        sandbox_start(job, (RunObserver){-1, transcript_take, .context = transcript}, suite_run->arena);
    while (!is_over(suite_run, transcript) && sandbox_advance(sandbox, SIGNAL_CHECK_SECONDS))
        continue;
    sandbox_stop(sandbox);
    suite_run->result = sandbox_finish(sandbox);
    transcript_finish(transcript, &suite_run->result, &suite_run->tree);
    suite_run->has_crossed_devices = transcript->has_crossed_devices && out->seen.has_failed;
    leavings_read(out, run_folder, &suite_run->options, suite_run->arena);
}

/* A linked work tree keeps its history elsewhere, and tests often ask Git for a version. */
static MountList mounts_for(const Suite *suite, const Project *project, Arena *arena) {
    MountList mounts = {0};
    for (size_t i = 0; i < suite->job.mounts.count; i++)
        if (!path_below(project->top, suite->job.mounts.items[i].target))
            array_push(arena, mounts, suite->job.mounts.items[i]);
    const char *git =
        project->repository ? file_real_path(repository_paths(project->repository)->common_dir, arena) : NULL;
    if (git && !path_below(project->top, git) && file_exists(path_join(arena, git, "HEAD")))
        array_push(arena, mounts, (Mount){MOUNT_VIEW, git, git});
    return mounts;
}

static bool run_in_view(SuiteRun *suite_run, TestRun *out, Error *err) {
    Suite *suite = suite_run->suite;
    Arena *arena = suite_run->arena;
    const char *top = suite_run->tree.top;
    HiddenFileList hidden;
    if (!credentials_to_hide(&hidden, suite_run->tree.project, suite->job.mounts, arena, err))
        return false;
    Job job = suite->job;
    job.backend = suite->copies ? job.backend : BACKEND_NATIVE;
    job.mounts = mounts_for(suite, suite_run->tree.project, arena);
    TestSetting setting = {suite->command, suite_run->options.only, suite_run->tree.project,
                           path_normalize(arena, path_join(arena, top, suite_run->tree.here)),
                           !suite->copies};
    bool is_narrowed = job_set_environment(&job, &setting, arena);
    double *seconds = &job.steps[STEP_RUN].limits.of[LIMIT_TIME];
    *seconds = suite_run->options.seconds ? fmin(*seconds, suite_run->options.seconds) : *seconds;
    struct sigaction before[COUNT(ending_signals)];
    RunFolder cold = {0}, *run_folder = suite_run->options.is_warm ? &suite->warm : &cold;
    hold_signals(before);
    bool ok = run_folder_open(run_folder, &job, &suite_run->tree,
                              (View){suite->copies, hidden, suite_run->options.watched}, arena, err);
    if (ok)
        execute(suite_run, out, &job, run_folder);
    out->is_narrowed = is_narrowed;
    if (!suite_run->options.is_warm || interruption || suite_run->has_crossed_devices)
        run_folder_close(run_folder);
    release_signals(before);
    return ok;
}

static bool has_no_sandbox(const RunResult *result) {
    return result->status == STATUS_SANDBOX_ERROR && !result->enforced;
}

/* Asked before a large project is copied in vain. */
static bool has_any_sandbox(Job job, Arena *arena, Error *err) {
    const char *nothing = "true";
    job.steps[STEP_RUN].arguments = (StringList){&nothing, 1};
    RunResult result = sandbox_run(&job, arena);
    return !has_no_sandbox(&result) || fail(err, "%s", result.message);
}

static bool run_in_view_or_copy(SuiteRun *suite_run, TestRun *out, Error *err) {
    Suite *suite = suite_run->suite;
    if (!run_in_view(suite_run, out, err))
        return false;
    if (suite->copies || !(has_no_sandbox(&suite_run->result) || suite_run->has_crossed_devices))
        return true;
    suite->copies = true;
    return has_any_sandbox(suite->job, suite_run->arena, err) && run_in_view(suite_run, out, err);
}

static bool run_suite(void *context, TestRun *out, TestJob job, Arena *arena, Error *err) {
    SuiteRun suite_run = {context, source_tree_of(job.disk->project, arena), job.options, .arena = arena};
    suite_run.tree.edits = job.edits;
    suite_run.tree.listing = job.disk->entries.items ? job.disk : NULL;
    if (!run_in_view_or_copy(&suite_run, out, err))
        return false;
    out->note =
        suite_run.suite->copies
            ? "Each run had a copy of the project, which takes longer, since an overlay could not be used."
            : NULL;
    bool cannot_start = out->start_failure && str_starts(str_of(out->start_failure), "cannot start ");
    return suite_run.result.status != STATUS_SANDBOX_ERROR || cannot_start ||
           fail(err, "%s", suite_run.result.message);
}

static void cool(void *context) {
    run_folder_close(&((Suite *)context)->warm);
}

Tester sandbox_tester(Job job, StringList command, Arena *arena) {
    Suite *suite = arena_new(arena, Suite, 1);
    *suite = (Suite){job, command, job.backend == BACKEND_CONTAINER};
    if (!suite->job.image)
        suite->job.image = COMMAND_IMAGE;
    return (Tester){run_suite, cool, suite, command};
}
