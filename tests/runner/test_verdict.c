#include "support.h"

#include "base/buffer.h"
#include "runner/verify/verdict.h"

/* A run is written as its tests, such as "a+ b-": passed +, failed -, skipped s, unfinished ?, not loaded u.
 * It exits with a failure if one failed, or if it has the word "!"; "kill" is a limit; "0" is success
 * whatever failed; "exit" means that nothing was recognised. */
static const struct verdict_case {
    const char *name, *old_old, *old_new, *new_old, *new_new, *expected;
    bool expects_fix, gate_failed, has_allowed_files;
    const char *allowed_name;
} verdicts[] = {
    {"all pass", "a+", "a+", "a+", "a+", "preserved"},
    {"a fix", "a- b+", "a- b+", "a+ b+", "a+ b+", "fixed fixed:a"},
    {"an old failure hides no fix", "a- b-", "a- b-", "a+ b-", "a+ b-", "fixed still_failing:b fixed:a"},
    {"a break outweighs a fix", "a- b+", "a- b+", "a+ b-", "a+ b-", "regressed broken:b fixed:a"},
    {"nothing changes", "a-", "a-", "a-", "a-", "not_fixed still_failing:a"},
    {"a fix was expected", "a+", "a+", "a+", "a+", "not_fixed", .expects_fix = true},
    {"the gate outweighs a fix", "a-", "a-", "a+", "a+", "gate_failed fixed:a", .gate_failed = true},
    {"a failure outweighs the gate", "a-", "a-", "a-", "a-", "not_fixed still_failing:a",
     .gate_failed = true},
    {"a new test proves a fix", "a+", "a+ n-", "a+", "a+ n+", "fixed fixed:n added:n"},
    {"a new test proves nothing", "a+", "a+ n+", "a+", "a+ n+", "preserved added:n pass_on_old_code:n"},
    {"a new test fails", "a+ b-", "a+ b- n-", "a+ b-", "a+ b- n-", "regressed broken:n still_failing:b"},
    {"a new test needs new code to load", "a+", "a+ fu", "a+", "a+ n+", "fixed fixed:n added:n"},
    {"a new test needs new code to build", "a+", "!", "a+", "a+ n+", "fixed fixed:n added:n"},
    {"deleted", "a+ b-", "a+", "a+ b-", "a+", "tests_weakened removed:b"},
    {"deleted beside a failure", "a- b+", "a-", "a- b+", "a-", "tests_weakened removed:b still_failing:a"},
    {"deleted where the old code did not build", "!", "!", "a+ b-", "a+", "tests_weakened removed:b fixed:a"},
    {"skipped where the old run stopped", "a-", "a-", "a+ b-", "a+ bs", "tests_weakened removed:b fixed:a"},
    {"skipped", "a+ b-", "a+ bs", "a+ b-", "a+ bs", "tests_weakened removed:b"},
    {"loosened", "a-", "a+", "a-", "a+", "tests_weakened weakened:a"},
    {"loosened to fit a break", "a+", "a-", "a-", "a+", "tests_weakened weakened:a"},
    {"loosened beside a real fix", "a-", "a+", "a+", "a+", "fixed fixed:a"},
    {"exits early", "a+ b-", "a+ b-", "a+ b?", "a+ b?", "tests_weakened removed:b"},
    {"exits before any test", "a-", "a-", "exit", "exit", "tests_weakened removed:a"},
    {"a file that does not load is deleted", "a+ fu", "a+", "a+ fu", "a+", "tests_weakened weakened:f"},
    {"a file that did not load holds no test now", "a+ fu", "a+ fu", "a+", "a+", "tests_weakened removed:f"},
    {"a file loads now", "a+ fu", "a+ fu", "a+ b+", "a+ b+", "fixed fixed:b"},
    {"an allowed deletion", "a+ b+", "a+", "a+", "a+", "preserved removed:b", .has_allowed_files = true},
    {"an allowed file does not excuse the code", "a+ b-", "a+ b-", "a+", "a+", "tests_weakened removed:b",
     .has_allowed_files = true},
    {"an allowed name", "a+ b+", "a+ b+", "a+", "a+", "preserved removed:b", .allowed_name = "b"},
    {"another name", "a+ b+", "a+ b+", "a+", "a+", "tests_weakened removed:b", .allowed_name = "a"},
    {"no longer builds", "a+ b-", "a+ b-", "!", "!", "regressed broken:a,(the test command) still_failing:b"},
    {"builds now", "!", "!", "a+", "a+", "fixed fixed:a"},
    {"builds now, and fails", "!", "!", "a+ b-", "a+ b-", "not_fixed still_failing:b fixed:a"},
    {"stopped at the first failure", "a-", "a-", "a+ b-", "a+ b-", "not_fixed still_failing:b fixed:a"},
    {"a hang is cured", "a? kill", "a? kill", "a+ b+", "a+ b+", "fixed fixed:a"},
    {"a hang is brought in", "a+", "a+", "a? kill", "a? kill", "regressed broken:a"},
    {"fails after the tests", "a+", "a+", "a+ !", "a+ !", "regressed broken:(the test command)"},
    {"no longer fails after the tests", "a+ !", "a+ !", "a+", "a+", "fixed fixed:(the test command)"},
    {"a hidden exit status", "a+", "a+", "a- 0", "a- 0", "regressed broken:a"},
    {"no test", "", "", "", "", "not_fixed"},
    {"all skipped", "as", "as", "as", "as", "not_fixed"},
    {"status: fixed", "exit !", "exit !", "exit", "exit", "fixed fixed:(the test command)"},
    {"status: broken", "exit", "exit", "exit !", "exit !", "regressed broken:(the test command)"},
    {"status: loosened", "exit !", "exit", "exit !", "exit", "tests_weakened weakened:(the test command)"},
    {"status: preserved", "exit", "exit", "exit", "exit", "preserved"},
};

static const Observation *observation(const char *text) {
    static const char marks[] = " +-s?u";
    Observation *seen = arena_new(&test_arena, Observation, 1);
    seen->results = test_results_start(&test_arena);
    for (Str rest = str_of(text), word; str_split(&rest, ' ', &word);)
        if (word.size == 2)
            test_results_add(&seen->results, str_slice(word, 0, 1),
                             (TestOutcome)(strchr(marks, word.data[1]) - marks));
    seen->results.format = strstr(text, "exit") ? NULL : "test";
    seen->was_killed = strstr(text, "kill") != NULL;
    seen->has_failed = (strpbrk(text, "-u!") || seen->was_killed) && !strchr(text, '0');
    return seen;
}

static const char *describe(const Evidence *evidence) {
    Judgement judgement = verdict_judge(evidence, &test_arena);
    Buffer text = {.arena = &test_arena};
    buffer_add(&text, str_of(verdict_names[judgement.verdict]));
    for (TestListId id = 0; id < TEST_LIST_COUNT; id++) {
        for (size_t i = 0; i < judgement.tests[id].count; i++)
            buffer_printf(&text, i ? "%.0s,%s" : " %s:%s", test_list_names[id], judgement.tests[id].items[i]);
    }
    return buffer_str(&text).data;
}

static void test_verdict(void **state) {
    const struct verdict_case *row = *state;
    const Observation *runs[] = {observation(row->old_old), observation(row->old_new),
                                 observation(row->new_old), observation(row->new_new)};
    Evidence evidence = {
        {runs, runs + 1, runs + 2, runs + 3}, 1, row->expects_fix, row->gate_failed, row->has_allowed_files};
    Pattern pattern;
    if (row->allowed_name && pattern_parse(&pattern, str_of(row->allowed_name)))
        array_push(&test_arena, evidence.allowed_names, pattern);
    assert_string_equal(describe(&evidence), row->expected);
}

static const struct repeat_case {
    const char *name, *first, *second, *expected;
} repeats[] = {
    {"steady", "a+ b-", "b- a+", "not_fixed still_failing:b"},
    {"one test varies under the same status", "a+ b-", "a- b-", "flaky flaky:a still_failing:b"},
    {"the status varies", "exit", "exit !", "flaky flaky:(the test command)"},
};

static void test_repeat(void **state) {
    const struct repeat_case *row = *state;
    const Observation *runs[] = {observation(row->first), observation(row->second)};
    assert_string_equal(describe(&(Evidence){{runs, runs, runs, runs}, COUNT(runs)}), row->expected);
}

int main(void) {
    return RUN_ROWS(test_verdict, verdicts) + RUN_ROWS(test_repeat, repeats);
}
