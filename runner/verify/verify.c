#include "runner/verify/verify.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include "runner/mutate/mutate.h"
#include "runner/verify/work.h"

enum { BACKGROUND_NICENESS = 5 };

/* The review is made while the tests run. */
typedef struct {
    Workspace *workspace;
    const Delta *delta;
    RunFindings found;
    Review review;
    size_t ignored_suppressions;
    bool ok;
    Error err;
} GateWork;

static void review(GateWork *gate) {
    gate->ok = review_delta(&gate->review, &gate->ignored_suppressions, gate->workspace, gate->delta,
                            gate->found, &gate->err);
}

/* It must not slow the tests into their time limit. On Linux, a priority is a thread's own. */
static void *review_in_background(void *context) {
    setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, 0) + BACKGROUND_NICENESS);
    review(context);
    return NULL;
}

const TestRun *work_run(Work *work, Crossing crossing, EditList edits, RunOptions options, Error *err) {
    const VerifyRequest *request = work->request;
    TestRun *run = arena_new(work->arena, TestRun, 1);
    if (request->announce)
        request->announce(crossing, NULL);
    bool ok = request->tester.run(request->tester.context, run, (TestJob){&work->delta->disk, edits, options},
                                  work->arena, err);
    if (request->announce)
        request->announce(crossing, run);
    return ok ? run : NULL;
}

static RunOptions options_for(const Work *work, Crossing crossing) {
    RunOptions options = {0};
    if (crossing != NEW_CODE_NEW_TESTS)
        return options;
    for (size_t i = 0; i < work->survey.sources.count; i++)
        array_push(work->arena, options.watched, work->survey.sources.items[i]);
    for (size_t i = 0; i < work->request->hidden.count; i++)
        array_push(work->arena, options.watched, work->request->hidden.items[i].path);
    for (size_t i = 0; i < work->policy.settings->gates.count; i++)
        options.wants_coverage |= strstr(work->policy.settings->gates.items[i].metric_name, "cover") ||
                                  strstr(work->policy.settings->gates.items[i].metric_name, "crap");
    return options;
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
        if (!runs[i] && !(runs[i] = work_run(work, crossing, work->crossings.files[crossing],
                                             options_for(work, crossing), err)))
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

static TestPolicy policy_of(const VerifyRequest *request, const Workspace *workspace, Arena *arena) {
    TestPolicy policy = {&workspace->settings, request->tester.command, .hidden = request->hidden};
    for (size_t i = 0; i < request->allowed.count; i++) {
        Pattern pattern;
        policy.allows_all |= !*request->allowed.items[i];
        if (pattern_parse(&pattern, str_of(request->allowed.items[i])))
            array_push(arena, policy.allowed, pattern);
    }
    return policy;
}

static void judge(Work *work) {
    work->evidence.gate_failed = !work->out->review.passed;
    work->out->judgement = verdict_judge(&work->evidence, work->arena);
}

static bool run_and_review(Work *work, GateWork *gate, Error *err) {
    pthread_t thread;
    bool is_parallel = pthread_create(&thread, NULL, review_in_background, gate) == 0;
    bool ok = run_all(work, err);
    if (is_parallel)
        pthread_join(thread, NULL);
    else
        review(gate);
    work->out->review = gate->review;
    return ok && (gate->ok || fail(err, "%s", gate->err.message));
}

static bool mutate(Work *work, RunFindings *found, Error *err) {
    const Judgement *judgement = &work->out->judgement;
    MutantCounts *counts = arena_new(work->arena, MutantCounts, 1);
    MutationJob job = {work->request->tester,
                       &work->delta->disk,
                       work->crossings.files[NEW_CODE_NEW_TESTS],
                       work->crossings.files[OLD_CODE_NEW_TESTS],
                       work->survey.sources,
                       work->runs[NEW_CODE_NEW_TESTS][0],
                       judgement->tests[judgement->tests[TESTS_FIXED].count ? TESTS_FIXED : TESTS_ADDED],
                       work->request->mutants};
    work->out->mutants = counts;
    return mutants_try(&found->observed, counts, &job, work->arena, err);
}

/* The gate sees what only the runs could show. */
static bool review_again(Work *work, GateWork *gate, Error *err) {
    gate->found.coverage = work->runs[NEW_CODE_NEW_TESTS][0]->coverage;
    if (work->request->mutants && work->out->judgement.verdict >= VERDICT_GATE_FAILED &&
        !mutate(work, &gate->found, err))
        return false;
    if (!gate->found.coverage.count && !gate->found.observed.count)
        return true;
    review(gate);
    work->out->review = gate->review;
    judge(work);
    return gate->ok || fail(err, "%s", gate->err.message);
}

bool verify(Verification *out, const Delta *delta, const VerifyRequest *request, Workspace *workspace,
            Arena *arena, Error *err) {
    *out = (Verification){.command = request->tester.command, .changed_files = delta->edits.count};
    Work work = {request, delta, policy_of(request, workspace, arena), .out = out, .arena = arena};
    work.crossings = crossings_of(delta->edits, &work.policy, arena);
    work.survey = survey_change(delta->edits, &work.crossings, arena);
    GateWork gate = {workspace, delta};
    if (!run_and_review(&work, &gate, err))
        return false;
    work_gather_evidence(&work);
    judge(&work);
    if (!work_prove_loading(&work, err) || !work_confirm(&work, err))
        return false;
    judge(&work);
    if (!review_again(&work, &gate, err))
        return false;
    work_explain(&work, gate.ignored_suppressions);
    return true;
}
