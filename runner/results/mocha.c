/* Mocha's `spec` report. Nothing announces it, so what looks like it is kept aside until the totals confirm
 * it. */
#include "runner/results/suites.h"

typedef struct {
    SuiteStack suites;
    TestResults tests;
    size_t failures; /* they are numbered as they come */
    bool has_ended;
} State;

static TestOutcome outcome_at(State *state, Str mark) {
    static const Vocabulary marks = {"✔ ✓", "", "-"};
    if (!str_ends(mark, ")") || number_of(mark) != state->failures + 1)
        return outcome_of(mark, &marks);
    state->failures++;
    return TEST_FAILED;
}

static void read_branch(ResultReader *reader, Str line) {
    State *state = reader->state;
    Match found;
    size_t depth = indent_of(line) / 2;
    TestOutcome outcome = match(&found, line, "%_%w %s") ? outcome_at(state, found.part[0]) : TEST_ABSENT;
    if (!state->tests.positions.arena)
        state->tests = test_results_start(reader->arena);
    if (outcome)
        test_results_add(&state->tests,
                         suite_qualify(&state->suites, depth, without_duration(found.part[1]), reader->arena),
                         outcome);
    /* What a test prints would take the place of a suite's title. */
    else if (!str_starts(str_trim(line), "at ") && !is_among(line.data[line.size - 1], ",{}[]"))
        suite_open(&state->suites, depth, str_trim(line), reader->arena);
}

static bool end_report(ResultReader *reader, size_t passed) {
    State *state = reader->state;
    reader_end_batch(reader, 0);
    /* Of a second report, only the totals are read. */
    if (state->tests.positions.arena)
        reader->batch = state->tests;
    reader_end_batch(reader, passed);
    *state = (State){.failures = state->failures, .has_ended = true};
    return reader_recognise(reader, "Mocha");
}

static bool read_mocha(ResultReader *reader, Str line) {
    State *state = reader->state;
    Match found;
    if (reader->is_in_session || indent_of(line) < 2 || indent_of(line) % 2 || indent_of(line) == line.size)
        return false;
    if (match(&found, line, "  %d passing (%s)"))
        return end_report(reader, number_of(found.part[0]));
    if (state->has_ended && match(&found, line, "  %d failing"))
        reader->results->is_miscounted |= number_of(found.part[0]) != state->failures;
    else if (!reader->results->format)
        read_branch(reader, line);
    return false;
}

const TestTool test_tool_mocha = {
    .read = read_mocha, .state_size = sizeof(State), .settings_files = ".mocharc* mocha.opts"};
