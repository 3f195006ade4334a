/* Vitest: a line for each test with the verbose reporter, and the failures once more at the end. */
#include "runner/results/suites.h"

typedef struct {
    bool is_running;
    size_t mentions;
} State;

static void read_failure(ResultReader *reader, Str name) {
    State *state = reader->state;
    bool is_test = str_contains(name, " > ");
    /* A suite fails as a whole when a hook does, and its tests are then skipped. */
    bool is_suite = is_test && !test_results_record(&reader->batch, str_copy(reader->arena, name)) &&
                    test_results_count(&reader->batch, TEST_SKIPPED);
    state->mentions++;
    reader_set(reader, is_test ? name : str_slice(name, 0, str_find(name, " [ ")),
               is_test && !is_suite ? TEST_FAILED : TEST_UNLOADABLE);
}

static void read_test(ResultReader *reader, Str mark, Str text) {
    static const Vocabulary marks = {"✓", "×", "↓ □"};
    TestOutcome outcome = outcome_of(mark, &marks);
    if (outcome && str_contains(text, " > "))
        test_results_add(&reader->batch, without_duration(text), outcome);
    reader->has_failure |= outcome == TEST_FAILED;
}

static bool read_vitest(ResultReader *reader, Str line) {
    State *state = reader->state;
    Match found;
    if (match(&found, line, " RUN  v%d.%s"))
        state->is_running = reader->is_in_session = reader_recognise(reader, "Vitest");
    if (!state->is_running)
        return false;
    if (match(&found, line, " FAIL  %s")) {
        read_failure(reader, str_trim(found.part[0]));
    } else if (match(&found, line, "      Tests  %s")) {
        reader_check_failures(reader, number_before(line, " failed"), state->mentions);
        reader_end_batch(reader, number_before(line, " passed"));
        *state = (State){0};
        reader->is_in_session = false;
    } else if (indent_of(line) == 1 && match(&found, line, " %w %s")) {
        read_test(reader, found.part[0], found.part[1]);
    }
    return true;
}

const TestTool test_tool_vitest = {.read = read_vitest,
                                   .state_size = sizeof(State),
                                   .settings_files = "vitest.config.* vitest.workspace.* vitest.setup.*"};
