#include "report/commands/rule_tests.h"

#include "base/buffer.h"
#include "report/json_parts.h"
#include "report/terminal.h"
#include "report/wording.h"

size_t rule_tests_failed(RuleTestList tests) {
    size_t failed = 0;
    for (size_t i = 0; i < tests.count; i++)
        failed += tests.items[i].failures.count > 0;
    return failed;
}

static void print_failure(Terminal *terminal, const ExampleFailure *failure) {
    terminal_line(terminal, STYLE_PLAIN, "  %s: %s%s%s", origin_text(&terminal->arena, failure->place),
                  failure->language ? failure->language : "", failure->language ? ": " : "",
                  failure->problem);
    for (Str rest = str_of(failure->example ? failure->example : ""), line; str_split(&rest, '\n', &line);)
        terminal_line(terminal, STYLE_DIM, "    %s", str_replace(&terminal->arena, line, "\t", "    ").data);
}

void report_rule_tests_text(FILE *stream, RuleTestList tests, const ReportOptions *options) {
    Terminal terminal = {.stream = stream, .colour = options->colour};
    size_t failed = rule_tests_failed(tests);
    for (const RuleTest *test = tests.items; test < tests.items + tests.count; test++) {
        terminal_print(&terminal, test->failures.count ? STYLE_RED : STYLE_GREEN, "%s",
                       test->failures.count ? "failed" : "passed");
        terminal_line(&terminal, STYLE_PLAIN, "  %s (%s)", test->id,
                      count_text(&terminal.arena, (double)test->examples, "example"));
        for (size_t i = 0; i < test->failures.count; i++)
            print_failure(&terminal, &test->failures.items[i]);
    }
    terminal_line(&terminal, STYLE_BOLD, "%s: %zu of %s", failed ? "FAILED" : "PASSED",
                  failed ? failed : tests.count, count_text(&terminal.arena, (double)tests.count, "rule"));
    arena_free(&terminal.arena);
}

static void write_failure(JsonWriter *json, const ExampleFailure *failure, Arena *arena) {
    json_open_row(json, NULL);
    json_write_string(json, "origin", origin_text(arena, failure->place));
    json_write_string(json, "language", failure->language);
    json_write_string(json, "problem", failure->problem);
    json_write_string(json, "example", failure->example);
    json_close_object(json);
}

void report_rule_tests_json(FILE *stream, RuleTestList tests) {
    JsonWriter json = {.stream = stream};
    Arena arena = {0};
    json_open_document(&json);
    json_write_bool(&json, "passed", rule_tests_failed(tests) == 0);
    json_open_list(&json, "rules");
    for (const RuleTest *test = tests.items; test < tests.items + tests.count; test++) {
        json_open_object(&json, NULL);
        json_write_string(&json, "id", test->id);
        json_write_number(&json, "examples", (double)test->examples);
        json_open_list(&json, "failures");
        for (size_t i = 0; i < test->failures.count; i++)
            write_failure(&json, &test->failures.items[i], &arena);
        json_close_list(&json);
        json_close_object(&json);
    }
    json_close_list(&json);
    json_close_object(&json);
    arena_free(&arena);
}
