/* A flaky test must not decide a verdict. */
#include "runner/verify/work.h"

enum { MOST_SELECTED = 50 };

static TestOutcome outcome_in(const Observation *seen, const char *name) {
    if (strcmp(name, WHOLE_COMMAND) == 0)
        return seen->has_failed ? TEST_FAILED : TEST_PASSED;
    TestOutcome outcome = test_results_find(&seen->results, name);
    return outcome == TEST_ABSENT && seen->results.unnamed ? TEST_PASSED : outcome;
}

static StringList having(const Observation *seen, StringList names, TestOutcome outcome, bool has_it,
                         Arena *arena) {
    StringList found = {0};
    for (size_t i = 0; i < names.count; i++)
        if ((outcome_in(seen, names.items[i]) == outcome) == has_it)
            array_push(arena, found, names.items[i]);
    return found;
}

/* A hang would cost its time limit again, and what does not build fails every time. */
static bool confirm(Work *work, Crossing crossing, StringList names, TestOutcome outcome, Error *err) {
    const Observation *first = work->evidence.runs[crossing][0];
    names = having(first, names, outcome, true, work->arena);
    RunOptions options = {.only = names.count <= MOST_SELECTED ? names : (StringList){0}};
    while (names.count && !first->was_killed && !work->evidence.flaky.count) {
        const TestRun *again = work_run(work, crossing, work->crossings.files[crossing], options, err);
        if (!again)
            return false;
        work->out->reruns++;
        names = having(work_observe(work, again), names, outcome, false, work->arena);
        /* By itself, a test may lack what another sets up. */
        options.only = (StringList){0};
        work->evidence.flaky = again->is_narrowed ? (StringList){0} : names;
    }
    return true;
}

bool work_confirm(Work *work, Error *err) {
    const Judgement *judgement = &work->out->judgement;
    StringList fixed = judgement->tests[TESTS_FIXED];
    if (work->request->repeats > 1)
        return true;
    if (judgement->verdict == VERDICT_REGRESSED)
        return confirm(work, NEW_CODE_NEW_TESTS, judgement->tests[TESTS_BROKEN], TEST_FAILED, err);
    if (judgement->verdict == VERDICT_TESTS_WEAKENED)
        return confirm(work, NEW_CODE_OLD_TESTS, judgement->tests[TESTS_WEAKENED], TEST_FAILED, err);
    if (judgement->verdict != VERDICT_FIXED)
        return true;
    Crossing before =
        having(work->evidence.runs[OLD_CODE_NEW_TESTS][0], fixed, TEST_FAILED, true, work->arena).count
            ? OLD_CODE_NEW_TESTS
            : OLD_CODE_OLD_TESTS;
    return confirm(work, before, fixed, TEST_FAILED, err) &&
           confirm(work, NEW_CODE_NEW_TESTS, fixed, TEST_PASSED, err);
}
