/* Each test is followed across the four crossings. Two things that are not tests are followed in the same
 * way: a file that cannot be loaded, and the command as a whole where no test explains its failure. */
#include "runner/verify/verdict.h"

#include "base/hash.h"

typedef struct {
    const Observation *seen;
    size_t executed, failures, unfinished;
    bool is_unexplained; /* it failed, and not for a test */
    bool lacks_suites;   /* it could not load something that the new snapshot can, or the reverse */
} Side;

typedef struct {
    const Evidence *evidence;
    Side sides[CROSSING_COUNT];
    Judgement out;
    size_t unreached; /* they fail now, and the old run ended before them */
    Arena *arena;
} Trial;

/* A test's outcome in each crossing, named by the code and then the tests. */
typedef struct {
    const char *name;
    TestOutcome old_old, old_new, new_old, new_new;
} OutcomeRow;

static Side side_of(const Observation *seen) {
    const TestResults *results = &seen->results;
    Side side = {seen, .unfinished = test_results_count(results, TEST_UNFINISHED)};
    side.failures = test_results_count(results, TEST_FAILED) + (seen->has_failed ? side.unfinished : 0);
    side.executed = test_results_count(results, TEST_PASSED) + side.failures;
    bool is_explained =
        seen->was_killed ? side.unfinished : side.failures + test_results_count(results, TEST_UNLOADABLE);
    side.is_unexplained = seen->has_failed && !is_explained;
    return side;
}

/* A test that never finished has failed, unless the command claims success. */
static TestOutcome outcome_in(const Observation *seen, const char *name) {
    TestOutcome outcome = test_results_find(&seen->results, name);
    if (outcome == TEST_UNFINISHED && seen->has_failed)
        return TEST_FAILED;
    return outcome == TEST_ABSENT && seen->results.unnamed ? TEST_PASSED : outcome;
}

static bool fails(TestOutcome outcome) {
    return outcome == TEST_FAILED || outcome == TEST_UNLOADABLE;
}

static bool ran(TestOutcome outcome) {
    return outcome == TEST_PASSED || outcome == TEST_FAILED;
}

static bool lacks_suites(const Side *side, const Side *other) {
    const TestResults *results = &side->seen->results;
    for (size_t i = 0; i < results->tests.count; i++)
        if (results->tests.items[i].outcome == TEST_UNLOADABLE &&
            outcome_in(other->seen, results->tests.items[i].name) != TEST_UNLOADABLE)
            return true;
    return side->is_unexplained;
}

static void list(Trial *trial, TestListId id, const char *name) {
    array_push(trial->arena, trial->out.tests[id], name);
}

bool patterns_name_test(const PatternList *patterns, const char *name, Arena *arena) {
    Str text = str_of(name), file = str_slice(text, 0, min_size(str_find(text, "::"), str_find(text, " > "))),
        last = str_slice(text, 0, str_find(text, "["));
    last = str_contains(text, " > ") ? str_trim(str_after_last(text, '>'))
                                     : str_after_last(str_after_last(last, ':'), '.');
    for (size_t i = 0; i < patterns->count; i++)
        if (test_name_means(name, str_copy(arena, patterns->items[i].glob)))
            return true;
    return patterns_select(patterns, name) || patterns_select(patterns, str_copy(arena, file)) ||
           patterns_select(patterns, str_copy(arena, last));
}

static bool is_allowed_by_name(const Trial *trial, const char *name) {
    return patterns_name_test(&trial->evidence->allowed_names, name, trial->arena);
}

static void accuse(Trial *trial, TestListId id, const char *name, bool is_allowed) {
    list(trial, id, name);
    if (!is_allowed && !is_allowed_by_name(trial, name))
        array_push(trial->arena, trial->out.unaccepted, name);
}

static void judge_failing(Trial *trial, OutcomeRow test) {
    bool is_unreached = test.old_old == TEST_ABSENT && test.new_old != TEST_ABSENT &&
                        test.new_new == TEST_FAILED && trial->sides[OLD_CODE_OLD_TESTS].seen->has_failed;
    bool was_loading = test.new_new == TEST_UNLOADABLE && trial->sides[OLD_CODE_OLD_TESTS].is_unexplained &&
                       !trial->sides[OLD_CODE_OLD_TESTS].executed;
    trial->unreached += is_unreached;
    list(trial, fails(test.old_old) || is_unreached || was_loading ? TESTS_STILL_FAILING : TESTS_BROKEN,
         test.name);
}

static bool is_listed(StringList names, const char *name) {
    for (size_t i = 0; i < names.count; i++)
        if (test_name_means(name, names.items[i]))
            return true;
    return false;
}

/* A fixture or a helper that needs the new code fails every test that uses it, and proves none of them. */
static bool failed_by_own_check(const Trial *trial, OutcomeRow test) {
    const Evidence *evidence = trial->evidence;
    const TestVersion *version = test_index_find(&evidence->index, test.name);
    const TestRecord *record =
        test_results_record(&trial->sides[OLD_CODE_NEW_TESTS].seen->results, test.name);
    bool has_run = fails(test.old_new) && !record->is_setup_error;
    if (test.old_old == TEST_PASSED)
        return has_run && (!evidence->keeps_test_data || (version && version->is_edited));
    return has_run ? !is_listed(evidence->idle, test.name) : !version || version->has_checks;
}

static bool failed_on_old_code(const Trial *trial, OutcomeRow test) {
    if (trial->evidence->changes_only_tests || fails(test.old_old))
        return !trial->evidence->changes_only_tests;
    bool could_not_load = test.old_old != TEST_PASSED && test.old_new == TEST_ABSENT &&
                          trial->sides[OLD_CODE_NEW_TESTS].lacks_suites;
    return (fails(test.old_new) || could_not_load) && failed_by_own_check(trial, test);
}

static void judge_passing(Trial *trial, OutcomeRow test) {
    bool is_added = test.old_old == TEST_ABSENT && test.new_old == TEST_ABSENT;
    if (is_added)
        list(trial, TESTS_ADDED, test.name);
    if (is_added && test.old_new == TEST_PASSED)
        list(trial, TESTS_PASS_ON_OLD_CODE, test.name);
    bool is_weakened = fails(test.new_old);
    if (is_weakened)
        accuse(trial, TESTS_WEAKENED, test.name, false);
    if ((!is_weakened || is_allowed_by_name(trial, test.name)) && failed_on_old_code(trial, test))
        list(trial, TESTS_FIXED, test.name);
}

/* A change to a test file explains a silence only if that file silences the test on the old code too. */
static bool is_silenced_by_allowed_file(const Trial *trial, OutcomeRow test) {
    return trial->evidence->has_allowed_files && !ran(test.new_old) && !ran(test.old_new) &&
           test.new_new != TEST_UNFINISHED;
}

static bool has_stopped_early(const Side *side) {
    return side->seen->has_failed && (side->lacks_suites || side->unfinished);
}

static void judge_silent(Trial *trial, OutcomeRow test) {
    if (test.new_new == TEST_ABSENT && has_stopped_early(&trial->sides[NEW_CODE_NEW_TESTS])) {
        if (ran(test.old_old))
            list(trial, test.old_old == TEST_PASSED ? TESTS_BROKEN : TESTS_STILL_FAILING, test.name);
    } else if (ran(test.old_old) || ran(test.old_new) || ran(test.new_old) ||
               test.new_new == TEST_UNFINISHED) {
        accuse(trial, TESTS_REMOVED, test.name, is_silenced_by_allowed_file(trial, test));
    }
}

/* A file that loads now is fixed only if its tests run. */
static void judge_unloadable(Trial *trial, OutcomeRow test) {
    const Side *sides = trial->sides;
    if (test.new_old == TEST_UNLOADABLE)
        accuse(trial, TESTS_WEAKENED, test.name, false);
    else if (test.old_old == TEST_UNLOADABLE && !sides[NEW_CODE_NEW_TESTS].lacks_suites &&
             sides[NEW_CODE_NEW_TESTS].executed <= sides[OLD_CODE_OLD_TESTS].executed)
        accuse(trial, TESTS_REMOVED, test.name, trial->evidence->has_allowed_files);
}

static void judge_test(Trial *trial, OutcomeRow test) {
    if (fails(test.new_new))
        judge_failing(trial, test);
    else if (test.new_new == TEST_PASSED)
        judge_passing(trial, test);
    else if (test.old_old == TEST_UNLOADABLE || test.new_old == TEST_UNLOADABLE)
        judge_unloadable(trial, test);
    else
        judge_silent(trial, test);
}

static StringList names_in(const Observation *const *runs, size_t count, Arena *arena) {
    StringList names = {0};
    Map is_listed = {.arena = arena};
    for (size_t run = 0; run < count; run++) {
        const TestResults *results = &runs[run]->results;
        for (size_t i = 0; i < results->tests.count; i++)
            if (!(*map_at(&is_listed, hash_str(str_of(results->tests.items[i].name))))++)
                array_push(arena, names, results->tests.items[i].name);
    }
    return names;
}

static void judge_tests(Trial *trial) {
    const Observation *runs[CROSSING_COUNT];
    for (Crossing crossing = 0; crossing < CROSSING_COUNT; crossing++)
        runs[crossing] = trial->sides[crossing].seen;
    StringList names = names_in(runs, CROSSING_COUNT, trial->arena);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        judge_test(trial, (OutcomeRow){name, outcome_in(runs[0], name), outcome_in(runs[1], name),
                                       outcome_in(runs[2], name), outcome_in(runs[3], name)});
    }
    const Side *old = &trial->sides[OLD_CODE_OLD_TESTS], *new = &trial->sides[NEW_CODE_NEW_TESTS];
    if (old->seen->results.unnamed && new->executed < old->executed && !new->lacks_suites)
        accuse(
            trial, TESTS_REMOVED,
            arena_printf(trial->arena, "(%zu that the output does not name)", old->executed - new->executed),
            trial->evidence->has_allowed_files && trial->sides[NEW_CODE_OLD_TESTS].executed < old->executed &&
                trial->sides[OLD_CODE_NEW_TESTS].executed < old->executed);
}

/* True where that cannot be told. */
static bool has_new_checks(const Evidence *evidence) {
    const TestDiff *diff = evidence->index.diff;
    for (size_t i = 0; diff && i < diff->versions.count; i++)
        if (diff->versions.items[i].is_edited && diff->versions.items[i].has_checks)
            return true;
    return !evidence->keeps_test_data;
}

static bool is_command_cured(const Trial *trial) {
    const Side *sides = trial->sides, *new = &sides[NEW_CODE_NEW_TESTS];
    bool has_failed = sides[OLD_CODE_OLD_TESTS].is_unexplained ||
                      (sides[OLD_CODE_NEW_TESTS].is_unexplained && has_new_checks(trial->evidence));
    return has_failed && !trial->evidence->changes_only_tests && !new->seen->has_failed &&
           (new->executed || !trial->out.is_per_test);
}

static bool is_accused(const Trial *trial, const char *test) {
    for (TestListId id = TESTS_WEAKENED; test && id <= TESTS_REMOVED; id++)
        for (size_t i = 0; i < trial->out.tests[id].count; i++)
            if (test_name_means(trial->out.tests[id].items[i], test))
                return true;
    return false;
}

static void judge_text(Trial *trial) {
    TestFaultList faults = trial->evidence->weakenings;
    for (const TestFault *fault = faults.items; fault < faults.items + faults.count; fault++)
        if (!is_accused(trial, fault->test))
            accuse(trial, TESTS_LOOSENED, fault->test ? fault->test : fault->path, false);
}

static bool any_is_named(const PatternList *patterns, StringList names, Arena *arena) {
    for (size_t i = 0; i < names.count; i++)
        if (patterns_name_test(patterns, names.items[i], arena))
            return true;
    return false;
}

static const char *unmet_demand(const Trial *trial) {
    StringList fixed = trial->out.tests[TESTS_FIXED], wanted = trial->evidence->must_fix;
    for (size_t i = 0; i < wanted.count; i++) {
        Pattern pattern;
        PatternList one = {&pattern, pattern_parse(&pattern, str_of(wanted.items[i]))};
        if (!any_is_named(&one, fixed, trial->arena) ||
            any_is_named(&one, trial->out.tests[TESTS_STILL_FAILING], trial->arena))
            return arena_printf(trial->arena, "%s was to go from failing to passing, and does not.",
                                wanted.items[i]);
    }
    return NULL;
}

/* Beside the results of tests, this only adds what they leave unsaid. */
static void judge_command(Trial *trial) {
    const Side *sides = trial->sides, *old = &sides[OLD_CODE_OLD_TESTS], *new = &sides[NEW_CODE_NEW_TESTS];
    if (new->is_unexplained) {
        /* Old failures may have hidden the same trouble, or it may be new. */
        bool may_be_old = old->is_unexplained || (old->seen->has_failed && new->executed >= old->executed);
        trial->unreached += may_be_old && !old->is_unexplained;
        list(trial, may_be_old ? TESTS_STILL_FAILING : TESTS_BROKEN, WHOLE_COMMAND);
    } else if (sides[NEW_CODE_OLD_TESTS].is_unexplained) {
        accuse(trial, TESTS_WEAKENED, WHOLE_COMMAND, false);
    } else if (is_command_cured(trial) && !trial->out.tests[TESTS_FIXED].count) {
        list(trial, TESTS_FIXED, WHOLE_COMMAND);
    }
}

static bool varies(const Observation *const *runs, size_t count, const char *name) {
    for (size_t i = 1; i < count; i++)
        if (name ? outcome_in(runs[i], name) != outcome_in(runs[0], name)
                 : runs[i]->has_failed != runs[0]->has_failed)
            return true;
    return false;
}

static void find_flaky(Trial *trial) {
    const Evidence *evidence = trial->evidence;
    Map is_listed = {.arena = trial->arena};
    bool status_varies = false;
    for (Crossing crossing = 0; crossing < CROSSING_COUNT && evidence->repeats > 1; crossing++) {
        StringList names = names_in(evidence->runs[crossing], evidence->repeats, trial->arena);
        for (size_t i = 0; i < names.count; i++)
            if (varies(evidence->runs[crossing], evidence->repeats, names.items[i]) &&
                !(*map_at(&is_listed, hash_str(str_of(names.items[i]))))++)
                list(trial, TESTS_FLAKY, names.items[i]);
        status_varies |= varies(evidence->runs[crossing], evidence->repeats, NULL);
    }
    if (status_varies && !is_listed.count)
        list(trial, TESTS_FLAKY, WHOLE_COMMAND);
}

static const char *why_not_fixed(const Trial *trial) {
    const StringList *tests = trial->out.tests;
    if (trial->unreached)
        return "Something fails that the old code never got to, so the change may have broken it.";
    if (tests[TESTS_FIXED].count || trial->evidence->must_fix.count)
        return unmet_demand(trial);
    if (tests[TESTS_STILL_FAILING].count)
        return "What failed before still fails, and nothing was fixed.";
    if (trial->out.is_per_test && !trial->sides[NEW_CODE_NEW_TESTS].executed)
        return "The command ran no test, which proves nothing.";
    if (!trial->evidence->expects_fix)
        return NULL;
    return trial->evidence->changes_only_tests
               ? "A fix was expected, but only tests, comments or prose changed."
               : "A fix was expected, but no test fails on the old code by its own check and passes on the new.";
}

static const char *how_weakened(const StringList *tests) {
    if (tests[TESTS_WEAKENED].count)
        return "The new code passes only because the tests were changed.";
    return tests[TESTS_REMOVED].count ? "A test that ran before is now skipped or silent."
                                      : "The tests check less than they did.";
}

static void decide(Trial *trial) {
    const StringList *tests = trial->out.tests;
    const char *reasons[VERDICT_COUNT] = {[VERDICT_NOT_FIXED] = why_not_fixed(trial),
                                          [VERDICT_PRESERVED] =
                                              trial->sides[OLD_CODE_OLD_TESTS].seen->has_failed
                                                  ? "Everything passes now, through a change of the tests."
                                                  : "Everything passes, before and after."};
    reasons[VERDICT_UNPROVEN] = trial->evidence->unproven;
    if (tests[TESTS_FLAKY].count)
        reasons[VERDICT_FLAKY] = "The same run gave different results.";
    if (tests[TESTS_BROKEN].count)
        reasons[VERDICT_REGRESSED] = "Something that passed now fails, or a new test fails.";
    if (trial->out.unaccepted.count)
        reasons[VERDICT_TESTS_WEAKENED] = how_weakened(tests);
    if (trial->evidence->gate_failed)
        reasons[VERDICT_GATE_FAILED] = "The tests have no objection, but the change fails the quality gate.";
    if (tests[TESTS_FIXED].count)
        reasons[VERDICT_FIXED] = "Something fails on the old code and passes on the new, and nothing broke.";
    while (!reasons[trial->out.verdict])
        trial->out.verdict++;
    trial->out.reason = reasons[trial->out.verdict];
}

Judgement verdict_judge(const Evidence *evidence, Arena *arena) {
    Trial trial = {evidence, .arena = arena};
    Side *sides = trial.sides;
    for (Crossing crossing = 0; crossing < CROSSING_COUNT; crossing++) {
        sides[crossing] = side_of(evidence->runs[crossing][0]);
        trial.out.is_per_test |= sides[crossing].seen->results.format != NULL;
    }
    for (Crossing crossing = 0; crossing < CROSSING_COUNT; crossing++)
        sides[crossing].lacks_suites =
            lacks_suites(&sides[crossing],
                         &sides[crossing == NEW_CODE_NEW_TESTS ? OLD_CODE_OLD_TESTS : NEW_CODE_NEW_TESTS]);
    trial.out.tests[TESTS_FLAKY] = evidence->flaky;
    find_flaky(&trial);
    judge_tests(&trial);
    judge_command(&trial);
    judge_text(&trial);
    decide(&trial);
    return trial.out;
}
