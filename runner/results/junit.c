/* JUnit XML, as a file or among a command's output. */
#include "analyzers/external/xml.h"
#include "base/encoding.h"
#include "runner/results/reader.h"

typedef struct {
    Buffer xml; /* the report that is being printed */
} State;

typedef struct {
    Arena *arena;
    Array(TestRecord) tests;
    StringList suites;
    bool is_report, is_in_case;
} Report;

static const char *attribute(XmlElement element, const char *name, const char *fallback) {
    const char *value = xml_attribute(element, name);
    return value && *value ? value : fallback;
}

static void open_case(Report *report, XmlElement element) {
    const char *owner =
        attribute(element, "classname", report->suites.count ? array_last(report->suites) : "");
    const char *name =
        arena_printf(report->arena, "%s%s%s", owner, *owner ? "." : "", attribute(element, "name", "test"));
    bool has_run = !str_in(str_of(attribute(element, "status", "run")), "notrun disabled skipped");
    array_push(report->arena, report->tests, (TestRecord){name, has_run ? TEST_PASSED : TEST_SKIPPED});
    report->is_in_case = true;
}

static void read_outcome(TestRecord *test, XmlElement element) {
    Str tag = str_of(element.name);
    if (str_is(tag, "error") && strcmp(attribute(element, "message", ""), "collection failure") == 0)
        test->outcome = TEST_UNLOADABLE;
    else if (str_in(tag, "failure error") && test->outcome != TEST_SKIPPED) /* as Node writes a TODO */
        test->outcome = TEST_FAILED;
    else if (str_is(tag, "skipped") && test->outcome == TEST_PASSED)
        test->outcome = TEST_SKIPPED;
}

static bool on_open(void *context, XmlElement element, Error *err) {
    Report *report = context;
    Str tag = str_of(element.name);
    report->is_report |= str_in(tag, "testsuites testsuite");
    if (str_is(tag, "testsuite"))
        array_push(report->arena, report->suites,
                   str_copy(report->arena, str_of(attribute(element, "name", ""))));
    else if (str_is(tag, "testcase"))
        open_case(report, element);
    else if (report->is_in_case)
        read_outcome(&array_last(report->tests), element);
    return report->is_report || fail(err, "not a test report");
}

static void on_close(void *context, const char *name, Str text) {
    Report *report = context;
    (void)text;
    report->is_in_case &= strcmp(name, "testcase") != 0;
    report->suites.count -= report->suites.count && strcmp(name, "testsuite") == 0;
}

bool test_results_read_junit(TestResults *results, Str bytes) {
    Arena arena = {0};
    Report report = {&arena};
    Error other;
    bool is_report =
        xml_read(text_decode(bytes, &arena), "", (XmlHandler){on_open, on_close, &report}, &other) &&
        report.is_report;
    for (size_t i = 0; is_report && i < report.tests.count; i++)
        test_results_add(results, str_of(report.tests.items[i].name), report.tests.items[i].outcome);
    if (is_report && !results->format)
        results->format = "JUnit XML";
    arena_free(&arena);
    return is_report;
}

static bool read_printed_junit(ResultReader *reader, Str line) {
    State *state = reader->state;
    bool starts = !reader->is_in_session && (str_starts(line, "<testsuite") ||
                                             (str_starts(line, "<?xml") && str_contains(line, "<testsuite")));
    if (!state->xml.size && !starts)
        return false;
    state->xml.arena = reader->arena;
    buffer_printf(&state->xml, "%.*s\n", STR_ARG(line));
    Str text = buffer_str(&state->xml);
    bool has_list = str_starts(str_from(text, str_find(text, "<testsuite")), "<testsuites");
    if (str_ends(line, has_list ? "</testsuites>" : "</testsuite>")) {
        test_results_read_junit(reader->results, text);
        state->xml.size = 0;
    }
    return true;
}

const TestTool test_tool_junit = {
    .read = read_printed_junit,
    .state_size = sizeof(State),
};
