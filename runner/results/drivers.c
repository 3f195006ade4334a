/* `meson test` and `ctest`, to which each test program is one test. They may show a program's own output
 * only when it fails, so that is not read: its tests would seem to vanish once it passes. */
#include "runner/results/reader.h"

typedef struct {
    bool is_in_driver;
} State;

static bool read_meson(ResultReader *reader, Str line) {
    static const Vocabulary words = {"OK", "FAIL ERROR TIMEOUT UNEXPECTEDPASS INTERRUPT",
                                     "SKIP EXPECTEDFAIL"};
    Match found;
    if (!match(&found, line, "%_%d/%d %s"))
        return false;
    for (Str all = found.part[2], rest = all, word; str_split(&rest, ' ', &word);) {
        TestOutcome outcome = word.size ? outcome_of(word, &words) : TEST_ABSENT;
        if (outcome && match(&found, rest, "%_%d.%ds%s")) {
            reader_set(reader, str_trim((Str){all.data, (size_t)(word.data - all.data)}), outcome);
            return reader_recognise(reader, "meson test");
        }
    }
    return str_contains(line, " RUNNING");
}

static bool read_ctest(ResultReader *reader, Str line) {
    Match found;
    if (!match(&found, line, "%_%d/%d Test%_#%d: %s .%s sec"))
        return match(&found, line, "  %_Start %_%d: %s");
    Str ending = found.part[4];
    bool is_skipped = str_contains(ending, "Skipped") || str_contains(ending, "Disabled");
    TestOutcome other = is_skipped ? TEST_SKIPPED : TEST_FAILED;
    reader_set(reader, found.part[3], str_contains(ending, " Passed ") ? TEST_PASSED : other);
    return reader_recognise(reader, "ctest");
}

static bool read_driver(ResultReader *reader, Str line) {
    State *state = reader->state;
    Match found;
    if (state->is_in_driver &&
        (match(&found, line, "Ok: %_%d") || match(&found, line, "%w tests passed, %s"))) {
        state->is_in_driver = false;
        reader_end_batch(reader, 0);
        return true;
    }
    state->is_in_driver |= !reader->is_in_session && (read_meson(reader, line) || read_ctest(reader, line));
    return state->is_in_driver;
}

const TestTool test_tool_drivers = {
    .read = read_driver, .state_size = sizeof(State), .programs = "meson ninja cmake ctest"};
