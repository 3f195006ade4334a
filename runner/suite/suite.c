#include "runner/suite/suite.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/path.h"
#include "runner/sandbox/sandbox.h"
#include "runner/suite/environment.h"
#include "runner/suite/run_folder.h"
#include "runner/suite/transcript.h"
#include "runner/warden/tree.h"

#define MIB (1024.0 * 1024)
#define GIB (1024 * MIB)
#define SIGNAL_CHECK_SECONDS 0.2

enum { REPORT_LIMIT = 64 << 20 };

const Limits suite_limits = {{600, 0, 8 * GIB, 4096, 256 * MIB, 4 * GIB, 32 * GIB}};

typedef struct {
    Job job;
    StringList command;
    bool copies; /* since an overlay did not do */
} Suite;

typedef struct {
    Suite *suite;
    SourceTree tree;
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

typedef struct {
    TestResults *results;
    struct timespec since;
} ReportSearch;

/* Only a report that this run wrote counts. */
static void read_report(void *context, int folder, const char *name, const struct stat *status) {
    const ReportSearch *search = context;
    struct timespec time = status->st_mtim, since = search->since;
    bool is_fresh = time.tv_sec == since.tv_sec ? time.tv_nsec > since.tv_nsec : time.tv_sec > since.tv_sec;
    if (!is_fresh || !S_ISREG(status->st_mode) || !str_ends(str_of(name), ".xml"))
        return;
    Arena scratch = {0};
    Str bytes;
    int file = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file >= 0 && file_read_stream(&bytes, file, REPORT_LIMIT, &scratch) == 0)
        test_results_read_junit(search->results, bytes);
    close(file);
    arena_free(&scratch);
}

static void execute(SuiteRun *suite_run, TestRun *out, const Job *job, const RunFolder *run_folder) {
    Transcript *transcript = arena_new(suite_run->arena, Transcript, 1);
    transcript_start(transcript, out, suite_run->arena);
    Sandbox *sandbox =
        sandbox_start(job, (RunObserver){-1, transcript_take, .context = transcript}, suite_run->arena);
    while (!interruption && sandbox_advance(sandbox, SIGNAL_CHECK_SECONDS))
        continue;
    sandbox_stop(sandbox);
    suite_run->result = sandbox_finish(sandbox);
    transcript_finish(transcript, &suite_run->result, &suite_run->tree);
    suite_run->has_crossed_devices = transcript->has_crossed_devices && out->seen.has_failed;
    if (!out->seen.results.tests.count)
        tree_walk(run_folder->written, read_report, &(ReportSearch){&out->seen.results, run_folder->ready});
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
    const Suite *suite = suite_run->suite;
    Arena *arena = suite_run->arena;
    const char *top = suite_run->tree.top;
    HiddenFileList hidden;
    if (!credentials_to_hide(&hidden, suite_run->tree.project, suite->job.mounts, arena, err))
        return false;
    Job job = suite->job;
    job.backend = suite->copies ? job.backend : BACKEND_NATIVE;
    job.mounts = mounts_for(suite, suite_run->tree.project, arena);
    job_set_environment(&job, suite->command, top,
                        path_normalize(arena, path_join(arena, top, suite_run->tree.here)), !suite->copies,
                        arena);
    struct sigaction before[COUNT(ending_signals)];
    RunFolder run_folder;
    hold_signals(before);
    bool ok = run_folder_open(&run_folder, &job, &suite_run->tree, (View){suite->copies, hidden}, arena, err);
    if (ok)
        execute(suite_run, out, &job, &run_folder);
    run_folder_close(&run_folder);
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

static bool run_suite(void *context, TestRun *out, const Snapshot *disk, EditList edits, Arena *arena,
                      Error *err) {
    SuiteRun suite_run = {context, source_tree_of(disk->project, arena), .arena = arena};
    suite_run.tree.edits = edits;
    suite_run.tree.listing = disk->entries.items ? disk : NULL;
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

Tester sandbox_tester(Job job, StringList command, Arena *arena) {
    Suite *suite = arena_new(arena, Suite, 1);
    *suite = (Suite){job, command, job.backend == BACKEND_CONTAINER};
    if (!suite->job.image)
        suite->job.image = COMMAND_IMAGE;
    return (Tester){run_suite, suite, command};
}
