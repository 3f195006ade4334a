/* TAP, and the `spec` format of `node --test`, which prints one or the other. Both nest by indentation. */
#include "runner/results/reader.h"
#include "runner/results/suites.h"

typedef struct {
    SuiteStack suites;
    bool is_in_tap, is_in_yaml, is_in_recap;
} State;

/* Node reports a file as a test if it holds none, or cannot be loaded. */
static bool is_script(Str name) {
    return str_in(str_after_last(name, '.'), "js mjs cjs ts mts cts") && str_contains(name, ".") &&
           (str_starts(name, "/") || !str_contains(name, " "));
}

static void add_test(ResultReader *reader, size_t depth, Str name, TestOutcome outcome) {
    State *state = reader->state;
    Str full =
        suite_qualify(&state->suites, depth, str_replace(reader->arena, name, "\\#", "#"), reader->arena);
    bool is_unloadable = outcome == TEST_FAILED && depth == 0 && is_script(name);
    reader->has_failure |= outcome == TEST_FAILED;
    test_results_add(reader->results, full, is_unloadable ? TEST_UNLOADABLE : outcome);
}

static bool is_directive(Str text, const char *word) {
    return text.size >= strlen(word) && str_ends_caseless(str_slice(text, 0, strlen(word)), word);
}

/* `text` follows "ok". A test that is marked TODO counts only if it passes. */
static void read_point(ResultReader *reader, size_t depth, Str text, bool is_ok) {
    Match found;
    Str number = {"", 0};
    if (match(&found, text, " %d%s"))
        number = found.part[0], text = found.part[1];
    size_t mark = str_find(text, " # ");
    Str name = str_trim(str_slice(text, 0, mark)), directive = str_from(text, min_size(mark + 3, text.size));
    name = str_trim(str_from(name, str_starts(name, "- ") || str_is(name, "-")));
    TestOutcome outcome = is_ok ? TEST_PASSED : TEST_FAILED;
    if (is_directive(directive, "skip") || (!is_ok && is_directive(directive, "todo")))
        outcome = TEST_SKIPPED;
    add_test(reader, depth,
             name.size ? name : str_of(arena_printf(reader->arena, "test %.*s", STR_ARG(number))), outcome);
}

static bool read_any_point(ResultReader *reader, size_t depth, Str text) {
    State *state = reader->state;
    Match found;
    bool is_ok = !str_starts(text, "not ");
    text = str_from(text, is_ok ? 0 : strlen("not "));
    /* Without a number, only a header or a plan sets it apart from any other "ok". */
    if (!match(&found, text, "ok %d%s") &&
        !(state->is_in_tap && (str_is(text, "ok") || str_starts(text, "ok "))))
        return false;
    read_point(reader, depth, str_from(text, 2), is_ok);
    return state->is_in_tap = reader_recognise(reader, "TAP");
}

/* The block of details under a test may quote anything. */
static bool read_yaml(ResultReader *reader, Str line) {
    State *state = reader->state;
    Str text = str_trim(line);
    bool was_inside = state->is_in_yaml && (line.size == 0 || indent_of(line) > 0);
    state->is_in_yaml =
        was_inside ? !str_is(text, "...") : state->is_in_tap && str_is(text, "---") && indent_of(line);
    return was_inside || state->is_in_yaml;
}

/* Suites fail too, and are not in the total. */
static void check_total(ResultReader *reader, size_t total) {
    TestResults *results = reader->results;
    results->is_miscounted |=
        test_results_count(results, TEST_FAILED) + test_results_count(results, TEST_UNLOADABLE) < total;
}

static bool is_plan(Str line) {
    Match found;
    return match(&found, line, "TAP version %d") || match(&found, line, "1..%d") ||
           match(&found, line, "1..0 #%s");
}

static bool read_tap(ResultReader *reader, Str line) {
    State *state = reader->state;
    Match found;
    Str text = str_trim(line);
    size_t depth = indent_of(line) / 4;
    if (read_yaml(reader, line))
        return true;
    if (is_plan(line))
        return state->is_in_tap = reader_recognise(reader, "TAP");
    if (state->is_in_tap && match(&found, line, "# fail %d"))
        check_total(reader, number_of(found.part[0]));
    else if (match(&found, text, "# Subtest: %s"))
        suite_open(&state->suites, depth, found.part[0], reader->arena);
    else if (state->is_in_tap && str_starts(text, "Bail out!"))
        test_results_add(reader->results, str_of("Bail out!"), TEST_UNLOADABLE);
    else
        return read_any_point(reader, depth, text);
    return true;
}

static TestOutcome spec_outcome(Str mark, Str ending) {
    static const Vocabulary marks = {"✔", "✖", "﹣ ⚠"};
    TestOutcome outcome = outcome_of(mark, &marks);
    return outcome == TEST_FAILED && str_starts(ending, " # ") ? TEST_SKIPPED : outcome;
}

/* Mocha marks a slow test in the same way, but in whole milliseconds and under no arrow. */
static bool is_timed(const State *state, Match *found, Str line) {
    return match(found, line, "%_%w %s (%d.%dms)%s") ||
           ((state->suites.titles[0] || !indent_of(line)) && match(found, line, "%_%w %s (%dms)%s"));
}

static bool read_node_spec(ResultReader *reader, Str line) {
    State *state = reader->state;
    Match found;
    size_t depth = indent_of(line) / 2;
    if (str_is(line, "✖ failing tests:"))
        return state->is_in_recap = true;
    if (match(&found, line, "ℹ tests %d"))
        return reader_recognise(reader, "node --test");
    if (is_timed(state, &found, line)) {
        TestOutcome outcome =
            spec_outcome(found.part[0], str_from(line, str_before_last(line, ')').size + 1));
        state->is_in_recap &= outcome != TEST_PASSED; /* a further run */
        if (outcome && !state->is_in_recap)
            add_test(reader, depth, found.part[1], outcome);
        return outcome && reader_recognise(reader, "node --test");
    }
    if (!match(&found, line, "%_▶ %s"))
        return false;
    suite_open(&state->suites, depth, found.part[0], reader->arena);
    return true;
}

const TestTool test_tool_tap = {
    .read = read_tap, .state_size = sizeof(State), .settings_files = ".taprc *.t *.bats"};
const TestTool test_tool_node_spec = {.read = read_node_spec, .state_size = sizeof(State)};
