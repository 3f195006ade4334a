/* cmocka, and GoogleTest, whose format it follows. */
#include "runner/results/reader.h"

typedef struct {
    bool is_in_cmocka;
} State;

static const Vocabulary words = {"OK", "FAILED", "SKIPPED"};

static bool read_cmocka(ResultReader *reader, Str line) {
    State *state = reader->state;
    Match found;
    if (match(&found, line, "[==========] %s")) {
        /* After the closing line, the failures are listed again. */
        state->is_in_cmocka = str_contains(line, "Running ");
        reader_end_batch(reader, 0);
        return reader_recognise(reader, "cmocka");
    }
    if (!state->is_in_cmocka)
        return false;
    if (match(&found, line, "[ RUN      ] %s")) {
        reader->pending = test_results_add(&reader->batch, found.part[0], TEST_UNFINISHED) + 1;
        return true;
    }
    if (str_contains(line, "[  FAILED  ] GROUP ")) {
        reader_set(reader, str_of("the setup or teardown of a group"), TEST_UNLOADABLE);
        return true;
    }
    if (str_starts(line, "[  ERROR   ] ") && !str_starts(line, "[  ERROR   ] ---")) /* in its own setup */
        return reader_settle(reader, TEST_FAILED);
    return match(&found, line, "%s[ %_%w%_] %s") && reader_settle(reader, outcome_of(found.part[1], &words));
}

const TestTool test_tool_cmocka = {
    .read = read_cmocka,
    .state_size = sizeof(State),
};
