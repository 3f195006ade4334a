/* Jest with --verbose: each file's verdict, and under it the tree of its tests, up to an empty line. */
#include "runner/job/job.h"
#include "runner/results/suites.h"

extern const char *const embedded_name_tests_cjs;

typedef struct {
    SuiteStack suites;
    bool is_in_tree;
} State;

static void read_branch(ResultReader *reader, Str line) {
    static const Vocabulary marks = {"✓ √", "✕ ×", "○ ✎"};
    State *state = reader->state;
    Match found;
    size_t depth = indent_of(line) / 2;
    TestOutcome outcome = match(&found, line, "%_%w %s") ? outcome_of(found.part[0], &marks) : TEST_ABSENT;
    if (!outcome) {
        suite_open(&state->suites, depth, str_trim(line), reader->arena);
        return;
    }
    /* "skipped" or "todo" stands before the title. */
    Str name = outcome == TEST_SKIPPED ? str_from(found.part[1], str_find(found.part[1], " "))
                                       : without_duration(found.part[1]);
    test_results_add(&reader->batch, suite_qualify(&state->suites, depth, str_trim(name), reader->arena),
                     outcome);
    reader->has_failure |= outcome == TEST_FAILED;
}

/* Without --verbose, only the failures have names. */
static void read_failure(ResultReader *reader, Str title) {
    State *state = reader->state;
    if (str_is(title, "Test suite failed to run"))
        reader_set(reader, str_of(state->suites.titles[0]), TEST_UNLOADABLE);
    else if (!str_is(title, "Console"))
        reader_set(
            reader,
            suite_qualify(&state->suites, 1, str_replace(reader->arena, title, " › ", " > "), reader->arena),
            TEST_FAILED);
}

static bool read_file(ResultReader *reader, Str line) {
    State *state = reader->state;
    Match found;
    if (!match(&found, line, "%_%w %s") || !str_in(found.part[0], "PASS FAIL") || indent_of(line) > 1)
        return false;
    Str file = without_duration(str_trim(found.part[1]));
    if (!str_in(str_after_last(file, '.'), "js jsx mjs cjs ts tsx mts cts") || str_contains(file, " > "))
        return false;
    suite_open(&state->suites, 0, file, reader->arena);
    return state->is_in_tree = reader->is_in_session = reader_recognise(reader, "Jest");
}

static bool read_jest(ResultReader *reader, Str line) {
    State *state = reader->state;
    Match found;
    if (read_file(reader, line) || !state->suites.titles[0])
        return state->is_in_tree;
    state->is_in_tree &= indent_of(line) >= 2 && !str_starts(line, "  ● ");
    if (state->is_in_tree) {
        read_branch(reader, line);
    } else if (match(&found, line, "  ● %s")) {
        read_failure(reader, found.part[0]);
    } else if (match(&found, line, "Tests: %s total")) {
        reader_check_failures(reader, number_before(line, " failed"), 0);
        reader_end_batch(reader, number_before(line, " passed"));
        *state = (State){0};
        reader->is_in_session = false;
    }
    return true;
}

/* The helper serves Vitest and Mocha too, through whatever script starts them. */
const TestTool test_tool_jest = {
    .read = read_jest,
    .state_size = sizeof(State),
    .programs = "yarn pnpm",
    .options_variable = "NODE_OPTIONS",
    .options = "--require " WORK_FOLDER "/name_tests.cjs",
    .helper_name = "name_tests.cjs",
    .helper = &embedded_name_tests_cjs,
    .settings_files = "jest.config.* jest.setup.* *.snap __snapshots__/ __mocks__/",
};
