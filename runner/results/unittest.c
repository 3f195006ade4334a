/* Python's unittest. With -v it names every test; without, only those that fail. */
#include "runner/results/reader.h"

typedef struct {
    size_t unittest_total;
} State;

#define LOAD_FAILURE "unittest.loader._FailedTest"

static const Vocabulary words = {"ok", "FAIL ERROR unexpected", "skipped expected"};

/* Reads "method (module.Class)", or since Python 3.11 "method (module.Class.method)". */
static bool read_test(ResultReader *reader, Str text, TestOutcome outcome, Str *rest) {
    Match found;
    if (!match(&found, text, "%w (%s)%s") || str_contains(found.part[1], " "))
        return false;
    Str method = found.part[0], place = found.part[1];
    *rest = found.part[2];
    if (str_starts(place, LOAD_FAILURE))
        reader_set(reader, method, TEST_UNLOADABLE);
    else if (str_in(method, "setUpClass setUpModule tearDownClass tearDownModule"))
        reader_set(reader, place, outcome == TEST_FAILED ? TEST_UNLOADABLE : TEST_SKIPPED);
    else if (str_equal(str_after_last(place, '.'), method))
        reader_set(reader, place, outcome);
    else
        reader_set(reader, str_of(arena_printf(reader->arena, "%.*s.%.*s", STR_ARG(place), STR_ARG(method))),
                   outcome);
    return true;
}

/* The outcome follows the dots, or has a line of its own if the test printed something. */
static bool read_outcome(ResultReader *reader, Str text) {
    Match found;
    if (match(&found, text, "%s ... %s"))
        text = found.part[1];
    bool is_plain = match(&found, text, "%w%s") &&
                    (found.part[1].size == 0 || str_starts(text, "skipped ") ||
                     str_is(text, "expected failure") || str_is(text, "unexpected success"));
    return is_plain && reader_settle(reader, outcome_of(found.part[0], &words));
}

static size_t count_of(Str line, const char *label) {
    return number_of(str_from(line, min_size(str_find(line, label) + strlen(label), line.size)));
}

static bool read_ending(ResultReader *reader, Str line) {
    State *state = reader->state;
    Match found;
    if (match(&found, line, "Ran %d test%s in %d.%ds")) {
        state->unittest_total = number_of(found.part[0]);
        return reader_recognise(reader, "unittest");
    }
    if (!state->unittest_total || !(str_starts(line, "OK") || str_starts(line, "FAILED")))
        return false;
    size_t others =
        reader->batch.tests.count + count_of(line, "skipped=") + count_of(line, "expected failures=");
    reader_pass_unfinished(reader);
    reader_end_batch(reader, state->unittest_total - min_size(others, state->unittest_total));
    state->unittest_total = 0;
    return true;
}

static bool read_unittest(ResultReader *reader, Str line) {
    Match found;
    Str rest;
    if (match(&found, line, "FAIL: %s") || match(&found, line, "ERROR: %s"))
        return match(&(Match){0}, found.part[0], "%w (%s.%s)%s") &&
               read_test(reader, found.part[0], TEST_FAILED, &rest);
    bool is_start = match(&found, line, "%w (%s.%s) ...%s") || match(&found, line, "test%w (%s.%s)");
    if (!is_start || !read_test(reader, line, TEST_UNFINISHED, &rest))
        return read_ending(reader, line) || read_outcome(reader, line);
    read_outcome(reader, rest);
    return reader_recognise(reader, "unittest");
}

/* No variable makes unittest name its tests. */
static StringList adapt(StringList command, Arena *arena) {
    if (!command_find_call(command, "-m", "unittest"))
        return command;
    command.items = arena_copy(arena, command.items, command.count * sizeof *command.items);
    command.capacity = command.count;
    array_push(arena, command, "-v");
    return command;
}

const TestTool test_tool_unittest = {.read = read_unittest, .state_size = sizeof(State), .adapt = adapt};
