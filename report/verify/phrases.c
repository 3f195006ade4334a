#include "report/verify/phrases.h"

#include "base/buffer.h"

const char *const test_list_titles[TEST_LIST_COUNT] = {
    [TESTS_FLAKY] = "Flaky",
    [TESTS_BROKEN] = "Broken",
    [TESTS_WEAKENED] = "Fail on the new code unless the tests are changed",
    [TESTS_REMOVED] = "Ran before, now skipped or silent",
    [TESTS_LOOSENED] = "Check less than they did",
    [TESTS_STILL_FAILING] = "Still failing",
    [TESTS_FIXED] = "Fixed",
    [TESTS_PASS_ON_OLD_CODE] = "New, but pass on the old code too"};

const char *ending_text(Arena *arena, const TestRun *run) {
    if (run->start_failure)
        return "did not start";
    if (run->seen.was_killed)
        return run->status;
    return run->exit_code ? arena_printf(arena, "exit code %d", run->exit_code) : "exit code 0";
}

const char *tally_text(Arena *arena, const TestRun *run) {
    static const char *const words[] = {[TEST_PASSED] = "passed",
                                        [TEST_FAILED] = "failed",
                                        [TEST_SKIPPED] = "skipped",
                                        [TEST_UNFINISHED] = "unfinished",
                                        [TEST_UNLOADABLE] = "not loaded"};
    Buffer text = {.arena = arena};
    for (TestOutcome outcome = TEST_PASSED; outcome <= TEST_UNLOADABLE; outcome++) {
        size_t count = test_results_count(&run->seen.results, outcome);
        if (count)
            buffer_printf(&text, "%s%zu %s", text.size ? ", " : "", count, words[outcome]);
    }
    if (text.size)
        return buffer_str(&text).data;
    return run->seen.results.format ? "no test ran" : "no per-test results";
}

const char *place_text(Arena *arena, const Frame *frame) {
    if (!frame->path)
        return NULL;
    return arena_printf(arena, "%s%s%s%s", frame->path,
                        frame->line ? arena_printf(arena, ":%u", frame->line) : "",
                        frame->function ? " in " : "", frame->function ? frame->function : "");
}

const char *command_text(Arena *arena, StringList words) {
    Buffer text = {.arena = arena};
    for (size_t i = 0; i < words.count; i++)
        buffer_printf(&text, strchr(words.items[i], ' ') ? "%s'%s'" : "%s%s", i ? " " : "", words.items[i]);
    return buffer_str(&text).data;
}

StringList fault_lines(Arena *arena, TestFaultList faults) {
    StringList lines = {0};
    for (const TestFault *fault = faults.items; fault < faults.items + faults.count; fault++)
        array_push(arena, lines, arena_printf(arena, "%s:%u: %s", fault->path, fault->line, fault->message));
    return lines;
}

const char *mutants_text(Arena *arena, const MutantCounts *counts) {
    return arena_printf(arena, "Mutants: %zu tried, %zu unnoticed.%s", counts->tried, counts->survived,
                        counts->left ? arena_printf(arena, " To try the other %zu, add --mutate=%zu.",
                                                    counts->left, counts->tried + counts->left)
                                     : "");
}
