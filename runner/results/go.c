/* `go test -v` and `go test -json`. A package's name follows its tests. */
#include "base/json.h"
#include "runner/results/reader.h"

static const Vocabulary words = {"PASS pass", "FAIL fail", "SKIP skip"};

static const char *member(const Json *event, const char *key) {
    const Json *value = json_member(event, key);
    return value && value->type == JSON_STRING ? value->string : NULL;
}

/* The events of several packages may be mixed, so they share one batch. */
static void take_event(ResultReader *reader, const Json *event, Arena *scratch) {
    const char *action = member(event, "Action"), *package = member(event, "Package"),
               *test = member(event, "Test");
    if (!action || !package)
        return;
    TestOutcome outcome = strcmp(action, "run") == 0 ? TEST_UNFINISHED : outcome_of(str_of(action), &words);
    if (test && outcome)
        reader_set(reader, str_of(arena_printf(scratch, "%s.%s", package, test)), outcome);
    else if (outcome == TEST_FAILED && member(event, "FailedBuild"))
        reader_set(reader, str_of(package), TEST_UNLOADABLE);
}

static bool read_event(ResultReader *reader, Str line) {
    Arena scratch = {0};
    const Json *event = NULL;
    Error unreadable;
    if (!str_contains(line, "\"Action\":\"output\"") && json_parse(&event, line, "", &scratch, &unreadable))
        take_event(reader, event, &scratch);
    arena_free(&scratch);
    return reader_recognise(reader, "go test");
}

static bool end_package(ResultReader *reader, Str package, bool has_failed) {
    size_t failures =
        test_results_count(&reader->batch, TEST_FAILED) + test_results_count(&reader->batch, TEST_UNFINISHED);
    if (has_failed && failures == 0)
        test_results_add(reader->results, package, TEST_UNLOADABLE);
    reader->prefix = arena_printf(reader->arena, "%.*s.", STR_ARG(package));
    reader_end_batch(reader, 0);
    return reader_recognise(reader, "go test");
}

/* Without -v, or after a panic at the start, a package is all that there is to go by. */
static bool read_package(ResultReader *reader, Str line) {
    Match found;
    if (match(&found, line, "?   \t%w\t[no test files]") ||
        match(&found, line, "ok  \t%w\t%s[no tests to run]"))
        return reader_recognise(reader, "go test");
    if (match(&found, line, "FAIL\t%w [%w failed]")) {
        test_results_add(reader->results, found.part[0], TEST_UNLOADABLE);
        return true;
    }
    bool has_passed = match(&found, line, "ok  \t%w\t%s");
    if (has_passed && !reader->batch.tests.count) {
        test_results_add(reader->results, found.part[0], TEST_PASSED);
        reader->results->is_coarse = true;
    }
    return (has_passed || match(&found, line, "FAIL\t%w\t%s")) &&
           end_package(reader, found.part[0], !has_passed);
}

static bool read_go(ResultReader *reader, Str line) {
    Match found;
    if (str_starts(line, "{\"Time\":") && str_contains(line, "\"Action\":"))
        return read_event(reader, line);
    if (match(&found, line, "=== RUN   %w")) {
        reader_set(reader, found.part[0], TEST_UNFINISHED);
        return reader_recognise(reader, "go test");
    }
    /* It follows whatever the test printed without ending the line. */
    if (!reader->batch.tests.count || !match(&found, line, "%s--- %s: %w (%d.%ds)"))
        return read_package(reader, line);
    TestOutcome outcome = outcome_of(found.part[1], &words);
    if (outcome)
        reader_set(reader, found.part[2], outcome);
    return true;
}

static const char *select_go(StringList names, Arena *arena) {
    Buffer wanted = {.arena = arena};
    for (size_t i = 0; i < names.count; i++) {
        Str name = str_of(names.items[i]),
            test = str_from(name, min_size(str_find(name, ".Test") + 1, name.size));
        test = str_slice(test, 0, str_find(test, "/"));
        if (!is_plain_name(test))
            return NULL;
        buffer_printf(&wanted, "%s%.*s", i ? "|" : "", STR_ARG(test));
    }
    return arena_printf(arena, "-run=^(%s)$", buffer_str(&wanted).data);
}

const TestTool test_tool_go = {
    .select = select_go, .read = read_go, .options_variable = "GOFLAGS", .options = "-v -count=1"};
