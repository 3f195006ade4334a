/* A rule that is added at run time is costed by its severity, whatever its value and limit. */
#include "support.h"

#include "gates/config/rule_file.h"
#include "gates/score/cost.h"

static const struct Case {
    const char *name;
    Severity severity;
    double value, minutes, architecture;
} cases[] = {{"a note", SEVERITY_NOTE, NAN, 5, 99.5},
             {"a warning", SEVERITY_WARNING, NAN, 10, 97.8},
             {"an error", SEVERITY_ERROR, NAN, 20, 91.7},
             {"an error with a value", SEVERITY_ERROR, 1e9, 20, 91.7}};

static void test_added_rule(void **state) {
    const struct Case *row = *state;
    Settings settings;
    assert_true(settings_load(&settings, &(SettingsRequest){0}, &test_arena, &(Error){""}));
    Rule rule = tool_rule("tool/a", "", row->severity, "--import");
    ReviewFile file = {.facts = &no_facts, .rules = &settings.rules, .is_reported = true};
    Finding finding = {.rule = &rule,
                       .severity = row->severity,
                       .function = NO_INDEX,
                       .clone = NO_INDEX,
                       .value = row->value,
                       .limit = NAN};
    Review review = {.files = {&file, 1}, .findings = {&finding, 1}};
    Summary summary = {.values = {[METRIC_FILES] = 1, [METRIC_CODE_LINES] = 1000}};
    burden_score(&summary, burden_files(&review, false, &test_arena));
    assert_true(finding_minutes(&review, &finding) == row->minutes);
    assert_true(summary.values[METRIC_ARCHITECTURE_SCORE] == row->architecture);
    assert_true(summary.values[METRIC_COMPLEXITY_SCORE] == 100 && summary.values[METRIC_SCORE] < 100);
}

int main(void) {
    return RUN_ROWS(test_added_rule, cases);
}
