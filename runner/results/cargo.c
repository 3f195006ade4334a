/* `cargo test`. Each target is a program of its own, whose file is put before its tests' names. */
#include "runner/results/reader.h"

typedef struct {
    bool is_in_cargo, is_in_recap;
} State;

static const Vocabulary words = {"ok", "FAILED", "ignored ignored,"};

/* A documentation test is named by its line, which any edit above it moves. */
static Str steady_name(Str name) {
    size_t end = min_size(str_find(name, " - should panic"), str_find(name, " (line "));
    return str_slice(name, 0, end);
}

static TestOutcome leading_outcome(Str text) {
    Match found;
    return match(&found, text, "%_%w%s") ? outcome_of(found.part[0], &words) : TEST_ABSENT;
}

static void read_test(ResultReader *reader, Str line) {
    Match found;
    if (match(&found, line, "test %s has been running for over %s")) {
        reader_set(reader, steady_name(found.part[0]), TEST_UNFINISHED);
    } else if (match(&found, line, "test %s ...%s")) {
        TestOutcome outcome = leading_outcome(found.part[1]);
        outcome = outcome ? outcome : TEST_UNFINISHED;
        if (str_contains(line, " (line "))
            test_results_add(&reader->batch, steady_name(found.part[0]), outcome);
        else
            reader_set(reader, steady_name(found.part[0]), outcome);
    } else if (!str_contains(line, " ")) {
        reader_settle(reader, leading_outcome(line));
    }
}

static void read_inside(ResultReader *reader, Str line) {
    State *state = reader->state;
    Match found;
    if (str_starts(line, "test result: ")) {
        reader_pass_unfinished(reader);
        reader_check_failures(reader, number_before(line, " failed;"), 0);
        reader_end_batch(reader, number_before(line, " passed;"));
        state->is_in_cargo = false;
    } else if (str_is(line, "failures:")) {
        state->is_in_recap = true;
    } else if (match(&found, line, "---- %s stdout ----")) {
        if (!str_contains(line, " (line ") || !test_results_count(&reader->batch, TEST_FAILED))
            reader_set(reader, steady_name(found.part[0]), TEST_FAILED);
    } else if (!state->is_in_recap) {
        read_test(reader, line);
    } else if (match(&found, line, "    %w") &&
               test_results_find(&reader->batch, str_copy(reader->arena, found.part[0])) == TEST_UNFINISHED) {
        reader_set(reader, found.part[0], TEST_FAILED);
    }
}

static bool read_cargo(ResultReader *reader, Str line) {
    State *state = reader->state;
    Match found;
    if (match(&found, line, "%_Running unittests %w (%s)") ||
        match(&found, line, "%_Running %w (%s/deps/%s)")) {
        reader_end_batch(reader, 0);
        reader->prefix = arena_printf(reader->arena, "%.*s::", STR_ARG(found.part[0]));
        state->is_in_cargo = false;
    } else if (match(&found, line, "running %d tests") || str_is(line, "running 1 test")) {
        state->is_in_cargo = reader_recognise(reader, "cargo test");
        state->is_in_recap = false;
    } else if (state->is_in_cargo) {
        read_inside(reader, line);
    } else {
        return false;
    }
    return true;
}

/* No variable makes Cargo go on after a target that failed. */
static StringList adapt(StringList command, Arena *arena) {
    StringList adapted = {0};
    size_t call = command_find_call(command, "cargo", "test");
    for (size_t i = 0; call && i < command.count; i++) {
        if (i <= call || !str_in(str_of(command.items[i]), "-q --quiet --no-fail-fast"))
            array_push(arena, adapted, command.items[i]);
        if (i == call)
            array_push(arena, adapted, "--no-fail-fast");
    }
    return call ? adapted : command;
}

const TestTool test_tool_cargo = {
    .read = read_cargo, .state_size = sizeof(State), .adapt = adapt, .settings_files = "nextest.toml"};
