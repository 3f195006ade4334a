/* JUnit XML: a test for each gate, and one for each new or worse finding. A finding that fails no
 * gate is shown as skipped, so that the report agrees with the exit code. */
#include "report/formats/junit.h"

#include "base/escape.h"
#include "base/utf8.h"
#include "model/score.h"
#include "report/omissions.h"
#include "report/report.h"
#include "report/wording.h"
#include "rules/rules.h"

static void print_xml(FILE *stream, const char *text) {
    for (Str rest = str_of(text); rest.size;) {
        uint32_t code_point = 0;
        size_t size = utf8_decode(rest, &code_point);
        /* XML cannot hold these, even escaped. */
        if (size == 0 || is_control_code(code_point) || code_point == 0xFFFE || code_point == 0xFFFF)
            fprintf(stream, "&#%d;", UTF8_REPLACEMENT);
        else if (size == 1 && (strchr("<>&\"'", rest.data[0]) || starts_log_command(text, rest.data)))
            fprintf(stream, "&#%u;", code_point);
        else
            fwrite(rest.data, 1, size, stream);
        rest = str_from(rest, max_size(size, 1));
    }
}

static void print_attribute(FILE *stream, const char *name, const char *value) {
    fprintf(stream, " %s=\"", name);
    print_xml(stream, value);
    fputc('"', stream);
}

static void print_case(FILE *stream, const JunitCase *test) {
    fputs("    <testcase", stream);
    print_attribute(stream, "classname", test->class_name);
    print_attribute(stream, "name", test->name);
    if (test->file)
        print_attribute(stream, "file", test->file);
    if (!test->outcome) {
        fputs("/>\n", stream);
        return;
    }
    fprintf(stream, "><%s", test->outcome);
    print_attribute(stream, "message", test->message);
    fputc('>', stream);
    print_xml(stream, test->message);
    for (size_t i = 0; i < test->details.count; i++) {
        fputc('\n', stream);
        print_xml(stream, test->details.items[i]);
    }
    fprintf(stream, "</%s></testcase>\n", test->outcome);
}

static void print_score(FILE *stream, const Summary *summary) {
    fprintf(stream, "    <properties>\n      <property name=\"grade\" value=\"%s\"/>\n",
            score_grade(summary->values[METRIC_SCORE]));
    for (Metric metric = METRIC_SCORE; metric <= METRIC_DEBT_MINUTES; metric++)
        fprintf(stream, "      <property name=\"%s\" value=\"%.10g\"/>\n", metric_names[metric],
                summary->values[metric]);
    fputs("    </properties>\n", stream);
}

/* `summary` may be NULL. */
static void print_suite(FILE *stream, const char *name, JunitSuite suite, const Summary *summary) {
    size_t failures = 0, skipped = 0;
    for (size_t i = 0; i < suite.count; i++)
        if (suite.items[i].outcome)
            ++*(strcmp(suite.items[i].outcome, "failure") == 0 ? &failures : &skipped);
    fprintf(stream, "  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\">\n",
            name, suite.count, failures, skipped);
    if (summary && !isnan(summary->values[METRIC_SCORE]))
        print_score(stream, summary);
    for (size_t i = 0; i < suite.count; i++)
        print_case(stream, &suite.items[i]);
    fputs("  </testsuite>\n", stream);
}

static bool fails_a_gate(const Review *review, const Finding *finding) {
    const ReviewFile *file = &review->files.items[finding->file];
    for (size_t i = 0; i < review->gates.count; i++) {
        const Gate *gate = review->gates.items[i].gate;
        bool is_counted =
            gate->metric == METRIC_NOTES + (Metric)finding->severity ||
            (gate->metric == METRIC_DUPLICATION_PERCENT && finding->rule == &rule_duplicate_code);
        if (is_counted && review->gates.items[i].status == GATE_FAILED &&
            selector_matches(gate->selector, file->project_path, file->language))
            return true;
    }
    return false;
}

void junit_print(FILE *stream, const Review *review, const JunitSuite *verification) {
    static const char *const outcomes[] = {
        [GATE_PASSED] = NULL, [GATE_FAILED] = "failure", [GATE_SKIPPED] = "skipped"};
    Arena arena = {0};
    JunitSuite gates = {0}, findings = {0};
    for (size_t i = 0; i < review->gates.count; i++) {
        const GateResult *result = &review->gates.items[i];
        const char *name = arena_printf(&arena, "%s: %s", gate_subject(&arena, result->gate),
                                        gate_bounds(&arena, result->gate));
        array_push(&arena, gates,
                   (JunitCase){"gates", name, NULL, outcomes[result->status], gate_sentence(&arena, result)});
    }
    for (size_t i = 0; i < review->findings.count; i++) {
        const Finding *finding = &review->findings.items[i];
        if (!finding_counts(finding))
            continue;
        /* GitLab keeps only the first of tests with the same name. */
        const char *name = arena_printf(&arena, "%s in %s (%s)", finding->rule->id,
                                        finding->function_name ? finding->function_name : finding->path,
                                        finding_fingerprint(&arena, finding));
        const char *message =
            arena_printf(&arena, "%s:%u:%u: %s: %s", finding->path, finding->line, finding->column,
                         severity_names[finding->severity], finding_sentence(&arena, finding));
        array_push(&arena, findings,
                   (JunitCase){finding->path, name, finding->path,
                               fails_a_gate(review, finding) ? "failure" : "skipped", message});
    }
    OmissionList omissions = omissions_of(review, false, &arena);
    JunitSuite files = {0};
    for (size_t i = 0; i < omissions.count; i++) {
        const Omission *file = &omissions.items[i];
        array_push(&arena, files,
                   (JunitCase){omission_class(file), file->path, file->path, "skipped", file->reason});
    }
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"assay\">\n", stream);
    if (verification)
        print_suite(stream, "verify", *verification, NULL);
    print_suite(stream, "gates", gates, &review->summary);
    print_suite(stream, "findings", findings, NULL);
    if (files.count)
        print_suite(stream, "not reviewed", files, NULL);
    fputs("</testsuites>\n", stream);
    arena_free(&arena);
}

static void write_report(FILE *stream, const Review *review, const ReportOptions *options) {
    (void)options;
    junit_print(stream, review, NULL);
}

const ReportFormat report_junit = {"junit", write_report};
