#include "runner/verify/verify.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

enum { BACKGROUND_NICENESS = 5 };

/* The review is made while the tests run. */
typedef struct {
    Workspace *workspace;
    const Delta *delta;
    Review review;
    size_t ignored_suppressions;
    bool ok;
    Error err;
} GateWork;

typedef struct {
    const VerifyRequest *request;
    const Delta *delta;
    Crossings crossings;
    const TestRun **runs[CROSSING_COUNT];
    Verification *out;
    Arena *arena;
} Work;

static void review(GateWork *gate) {
    gate->ok =
        review_delta(&gate->review, &gate->ignored_suppressions, gate->workspace, gate->delta, &gate->err);
}

/* It must not slow the tests into their time limit. On Linux, a priority is a thread's own. */
static void *review_in_background(void *context) {
    setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, 0) + BACKGROUND_NICENESS);
    review(context);
    return NULL;
}

static const TestRun *run_once(Work *work, Crossing crossing, Error *err) {
    const VerifyRequest *request = work->request;
    TestRun *run = arena_new(work->arena, TestRun, 1);
    if (request->announce)
        request->announce(crossing, NULL);
    bool ok = request->tester.run(request->tester.context, run, &work->delta->disk,
                                  work->crossings.files[crossing], work->arena, err);
    if (request->announce)
        request->announce(crossing, run);
    return ok ? run : NULL;
}

static bool run_crossing(Work *work, Crossing crossing, Error *err) {
    for (Crossing other = 0; other < CROSSING_COUNT; other++) {
        if (work->runs[other] && crossings_are_same(&work->crossings, crossing, other)) {
            work->runs[crossing] = work->runs[other];
            return true;
        }
    }
    const TestRun **runs = work->runs[crossing] =
        arena_new(work->arena, const TestRun *, work->request->repeats);
    runs[0] = crossing == OLD_CODE_OLD_TESTS ? work->request->baseline : NULL;
    for (size_t i = 0; i < work->request->repeats; i++) {
        if (!runs[i] && !(runs[i] = run_once(work, crossing, err)))
            return false;
        array_push(work->arena, work->out->runs, (CrossedRun){crossing, runs[i]});
    }
    return true;
}

static bool run_all(Work *work, Error *err) {
    if (!run_crossing(work, OLD_CODE_OLD_TESTS, err) || !run_crossing(work, NEW_CODE_NEW_TESTS, err))
        return false;
    const TestRun *old = work->runs[OLD_CODE_OLD_TESTS][0], *new = work->runs[NEW_CODE_NEW_TESTS][0];
    /* If it started before, then the change broke it. */
    if (new->start_failure && old->start_failure)
        return fail(err, "the test command cannot start: %s", new->start_failure);
    return run_crossing(work, NEW_CODE_OLD_TESTS, err) && run_crossing(work, OLD_CODE_NEW_TESTS, err);
}

/* Where the change brings the command, the old tests are none, and so none failed. */
static const Observation *observe(const Work *work, Crossing crossing, size_t repeat) {
    bool has_old_tests = crossing == OLD_CODE_OLD_TESTS || crossing == NEW_CODE_OLD_TESTS;
    if (has_old_tests && work->runs[OLD_CODE_OLD_TESTS][0]->start_failure &&
        work->runs[NEW_CODE_OLD_TESTS][0]->start_failure)
        return arena_new(work->arena, Observation, 1);
    return &work->runs[crossing][repeat]->seen;
}

static Judgement judge(const Work *work, const TestPolicy *policy) {
    Evidence evidence = {.repeats = work->request->repeats,
                         .expects_fix = work->request->expects_fix,
                         .gate_failed = !work->out->review.passed,
                         .has_allowed_files = work->crossings.has_allowed_files,
                         .allowed_names = policy->allowed};
    for (Crossing crossing = 0; crossing < CROSSING_COUNT; crossing++) {
        const Observation **seen = arena_new(work->arena, const Observation *, evidence.repeats);
        for (size_t i = 0; i < evidence.repeats; i++)
            seen[i] = observe(work, crossing, i);
        evidence.runs[crossing] = seen;
    }
    return verdict_judge(&evidence, work->arena);
}

static CrossedRun telling_run(const Work *work) {
    Verdict verdict = work->out->judgement.verdict;
    Crossing crossing = verdict == VERDICT_TESTS_WEAKENED ? NEW_CODE_OLD_TESTS : NEW_CODE_NEW_TESTS;
    if (verdict == VERDICT_FLAKY)
        for (size_t i = work->out->runs.count; i-- > 0;)
            if (test_run_failed(work->out->runs.items[i].run))
                return work->out->runs.items[i];
    const TestRun *run = work->runs[crossing][0];
    bool is_telling = test_run_failed(run) || verdict == VERDICT_TESTS_WEAKENED ||
                      (verdict == VERDICT_NOT_FIXED && !work->request->expects_fix);
    if (!test_run_failed(run))
        crossing = NEW_CODE_NEW_TESTS;
    return (CrossedRun){crossing, is_telling ? work->runs[crossing][0] : NULL};
}

static void add_notes(Work *work, size_t ignored_suppressions) {
    StringList *notes = &work->out->notes, parts[] = {work->delta->notes, work->crossings.notes};
    if (!work->delta->edits.count)
        array_push(work->arena, *notes,
                   "The two snapshots are the same. To verify what is committed, add --since REV.");
    if (!work->out->judgement.is_per_test)
        array_push(
            work->arena, *notes,
            "No per-test results were found, so only the exit status was compared. A test that was skipped or removed cannot be seen in it.");
    if (work->runs[NEW_CODE_NEW_TESTS][0]->seen.results.is_coarse)
        array_push(
            work->arena, *notes,
            "The output does not name every test, so one that was skipped or removed may go unseen. Make the test tool verbose.");
    if (array_last(work->out->runs).run->note)
        array_push(work->arena, *notes, array_last(work->out->runs).run->note);
    if (ignored_suppressions)
        array_push(
            work->arena, *notes,
            "The gate paid no heed to the assay-ignore comments or the marks of generated code that the change adds.");
    for (size_t part = 0; part < COUNT(parts); part++)
        for (size_t i = 0; i < parts[part].count; i++)
            array_push(work->arena, *notes, parts[part].items[i]);
}

static TestPolicy policy_of(const VerifyRequest *request, const Workspace *workspace, Arena *arena) {
    TestPolicy policy = {&workspace->settings, request->tester.command};
    for (size_t i = 0; i < request->allowed.count; i++) {
        Pattern pattern;
        policy.allows_all |= !*request->allowed.items[i];
        if (pattern_parse(&pattern, str_of(request->allowed.items[i])))
            array_push(arena, policy.allowed, pattern);
    }
    return policy;
}

bool verify(Verification *out, const Delta *delta, const VerifyRequest *request, Workspace *workspace,
            Arena *arena, Error *err) {
    *out = (Verification){.command = request->tester.command, .changed_files = delta->edits.count};
    TestPolicy policy = policy_of(request, workspace, arena);
    Work work = {request, delta, crossings_of(delta->edits, &policy, arena), .out = out, .arena = arena};
    GateWork gate = {workspace, delta};
    pthread_t thread;
    bool is_parallel = pthread_create(&thread, NULL, review_in_background, &gate) == 0;
    bool ok = run_all(&work, err);
    if (is_parallel)
        pthread_join(thread, NULL);
    else
        review(&gate);
    if (!ok || !gate.ok)
        return ok && fail(err, "%s", gate.err.message);
    out->review = gate.review;
    out->judgement = judge(&work, &policy);
    out->telling = telling_run(&work);
    add_notes(&work, gate.ignored_suppressions);
    return true;
}
