/* pytest: a line for each test as it runs (-v), and again in the short summary (-r). Either may be missing.
 * What lies between them is the tests' own output, which no other reader may take for results. */
#include "base/hash.h"
#include "runner/results/reader.h"

typedef struct {
    enum { PYTEST_OUTSIDE, PYTEST_RUNNING, PYTEST_DETAILS, PYTEST_SUMMARY } section;
    size_t mentions; /* of failures, in the summary */
} State;

static const Vocabulary words = {"PASSED XPASS", "FAILED ERROR SUBFAIL SUBFAILED", "SKIPPED XFAIL"};

/* The id that `text` starts with. Its parameters may hold spaces and brackets. */
static Str leading_id(Str text, bool before_outcome) {
    size_t space = str_find(text, " "), bracket = str_find(text, "[");
    size_t colons = str_find(text, "::");
    if (colons < text.size && colons > space) /* a space in the path */
        space = colons + str_find(str_from(text, colons), " ");
    if (bracket >= space)
        return str_slice(text, 0, space);
    for (size_t end = bracket; end + 1 < text.size; end++) {
        Match found;
        Str rest = str_from(text, end);
        if (before_outcome ? match(&found, rest, "] %w%s") &&
                                 (outcome_of(found.part[0], &words) || str_is(found.part[0], "<-"))
                           : str_starts(rest, "] - "))
            return str_slice(text, 0, end + 1);
    }
    return str_slice(text, 0, min_size(text.size, str_before_last(text, ']').size + 1));
}

static TestOutcome leading_outcome(Str text) {
    Match found;
    if (match(&found, text, "%_<- %w%s")) /* where an inherited test is written */
        text = found.part[1];
    return match(&found, text, "%_%w%s") ? outcome_of(found.part[0], &words) : TEST_ABSENT;
}

static bool starts_with_id(Str line) {
    Str path = str_slice(line, 0, str_find(line, "::"));
    return path.size < line.size &&
           (str_ends(path, ".py") || (str_contains(path, ".") && !str_contains(path, " ")));
}

static void read_progress(ResultReader *reader, Str line) {
    Match found;
    if (match(&found, line, "[gw%d]%s] %w %s") && outcome_of(found.part[2], &words)) { /* pytest-xdist */
        reader_set(reader, leading_id(found.part[3], false), outcome_of(found.part[2], &words));
    } else if (starts_with_id(line)) {
        Str id = leading_id(line, true);
        TestOutcome outcome = leading_outcome(str_from(line, id.size));
        reader_set(reader, id, outcome ? outcome : TEST_UNFINISHED);
    } else {
        reader_settle(reader, leading_outcome(line));
    }
}

/* A subtest is named between the outcome and the id, as in `SUBFAILED[message] (i=2) a.py::test`. */
static Str without_subtest(ResultReader *reader, Str line) {
    size_t colons = str_find(line, ".py::");
    if (!(str_starts(line, "SUBFAIL") || str_contains(str_slice(line, 0, colons), " SUBFAIL ")) ||
        colons == line.size)
        return line;
    Str id = str_from(line, str_before_last(str_slice(line, 0, colons), ' ').size);
    return str_of(arena_printf(reader->arena, "FAILED%.*s", STR_ARG(id)));
}

static void set_from_summary(ResultReader *reader, Str id, Str word) {
    reader_set(reader, id, outcome_of(word, &words));
    reader->batch.tests.items[map_get(&reader->batch.positions, hash_str(id)) - 1].is_setup_error |=
        str_is(word, "ERROR");
}

static void read_summary(ResultReader *reader, Str line) {
    State *state = reader->state;
    Match found;
    line = without_subtest(reader, line);
    TestOutcome outcome = match(&found, line, "%w %s") ? outcome_of(found.part[0], &words) : TEST_ABSENT;
    state->mentions += outcome == TEST_FAILED;
    if (!outcome || str_starts(found.part[1], "[")) /* skips are listed by their place, without an id */
        return;
    Str id = str_slice(found.part[1], 0, str_find(found.part[1], " - "));
    if (str_contains(id, "::"))
        set_from_summary(reader, leading_id(found.part[1], false), found.part[0]);
    else if (outcome == TEST_FAILED)
        reader_set(reader, id, TEST_UNLOADABLE);
}

static void read_heading(ResultReader *reader, Str title) {
    State *state = reader->state;
    Match found;
    if (match(&found, title, "%s in %d.%ds%s") || match(&found, title, "%s in %d.%d seconds%s")) {
        reader_check_failures(reader,
                              number_before(title, " failed") + number_before(title, " error") +
                                  number_before(title, " subtests failed"),
                              state->mentions);
        state->mentions = 0;
        reader_end_batch(reader, number_before(title, " passed"));
        state->section = PYTEST_OUTSIDE;
    } else if (str_starts(title, "short test summary info")) {
        state->section = PYTEST_SUMMARY;
    } else if (match(&found, title, "%w =%s") && str_in(found.part[0], "FAILURES ERRORS PASSES")) {
        state->section = PYTEST_DETAILS;
    }
}

/* A very quiet pytest has no first heading, and no rule around its last line. */
static bool starts_session(Str title) {
    return str_starts(title, "test session starts") || str_starts(title, "short test summary info");
}

static bool is_plain_ending(Str line) {
    Match found;
    return match(&found, line, "%d %s in %d.%ds%s") && !str_contains(line, "::");
}

static bool read_pytest(ResultReader *reader, Str line) {
    State *state = reader->state;
    Match found;
    bool is_heading = match(&found, line, "=%s= %s=");
    if (state->section == PYTEST_OUTSIDE) {
        if (!is_heading || !starts_session(found.part[1]))
            return false;
        reader_end_batch(reader, 0);
        state->section = PYTEST_RUNNING;
    }
    if (is_heading)
        read_heading(reader, found.part[1]);
    else if (state->section == PYTEST_RUNNING)
        read_progress(reader, line);
    else if (state->section == PYTEST_SUMMARY)
        (is_plain_ending(line) ? read_heading : read_summary)(reader, line);
    reader->is_in_session = state->section != PYTEST_OUTSIDE;
    return reader_recognise(reader, "pytest");
}

static const char *select_pytest(StringList names, Arena *arena) {
    Buffer wanted = {.arena = arena};
    for (size_t i = 0; i < names.count; i++) {
        Str name = str_of(names.items[i]),
            function = str_after_last(str_slice(name, 0, str_find(name, "[")), ':');
        if (!str_contains(name, ".py::") || !is_plain_name(function))
            return NULL;
        buffer_printf(&wanted, "%s%.*s", i ? " or " : "", STR_ARG(function));
    }
    return arena_printf(arena, "-k '%s'", buffer_str(&wanted).data);
}

const TestTool test_tool_pytest = {
    .select = select_pytest,
    .read = read_pytest,
    .state_size = sizeof(State),
    .programs = "pytest",
    .options_variable = "PYTEST_ADDOPTS",
    /* Twice verbose, so that a -q does not cancel it. */
    .options = "-vv -rfEpxX --continue-on-collection-errors",
    .settings_files = "pytest.ini .pytest.ini pytest.toml .pytest.toml conftest.py",
};
