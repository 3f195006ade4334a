/* docs/repair.md lists these fields; none may be renamed or removed. */
#include "report/json_parts.h"
#include "report/verify/reports.h"

static double known(uint32_t number) {
    return number ? (double)number : NAN;
}

static void write_place(JsonWriter *json, const Frame *frame) {
    json_write_string(json, "path", frame->path);
    json_write_number(json, "line", known(frame->line));
    json_write_number(json, "column", known(frame->column));
    json_write_string(json, "function", frame->function);
    json_write_bool(json, "in_project", frame->is_in_project);
}

static void write_diagnosis(JsonWriter *json, const Diagnosis *diagnosis) {
    json_open_object(json, NULL);
    json_write_string(json, "kind", diagnosis->kind);
    json_write_string(json, "message", diagnosis->message);
    json_write_string(json, "test", diagnosis->test);
    write_place(json, &diagnosis->place);
    json_write_string(json, "source",
                      diagnosis->source.count
                          ? diagnosis->source.items[diagnosis->place.line - diagnosis->source_line]
                          : NULL);
    json_write_string(json, "hint", diagnosis->hint);
    json_write_number(json, "count", (double)diagnosis->count);
    json_open_list(json, "frames");
    for (size_t i = 0; i < diagnosis->frames.count; i++) {
        json_open_row(json, NULL);
        write_place(json, &diagnosis->frames.items[i]);
        json_close_object(json);
    }
    json_close_list(json);
    json_close_object(json);
}

void diagnoses_write_json(JsonWriter *json, const Diagnoses *diagnoses) {
    json_open_list(json, "diagnoses");
    for (size_t i = 0; i < diagnoses->list.count; i++)
        write_diagnosis(json, &diagnoses->list.items[i]);
    json_close_list(json);
    if (diagnoses->omitted)
        json_write_number(json, "omitted_diagnoses", (double)diagnoses->omitted);
}

void test_run_write_json(JsonWriter *json, const TestRun *run) {
    const TestResults *results = &run->seen.results;
    json_write_string(json, "status", run->status);
    json_write_number(json, "exit_code", run->seen.was_killed ? NAN : (double)run->exit_code);
    json_write_number(json, "signal", known((uint32_t)run->signal));
    json_write_number(json, "wall_seconds", round(run->seconds * 1000) / 1000);
    json_write_string(json, "results_from", results->format ? results->format : "exit status");
    json_write_number(json, "passed", (double)test_results_count(results, TEST_PASSED));
    json_write_number(
        json, "failed",
        (double)(test_results_count(results, TEST_FAILED) + test_results_count(results, TEST_UNLOADABLE)));
    json_write_number(json, "skipped", (double)test_results_count(results, TEST_SKIPPED));
    json_write_strings(json, "output_tail", run->tail);
    diagnoses_write_json(json, &run->diagnoses);
}

void findings_write_json(JsonWriter *json, const Review *review, bool with_old) {
    Arena arena = {0}, scratch = {0};
    FindingList findings = {0};
    for (const Finding *finding = review->findings.items;
         finding < review->findings.items + review->findings.count; finding++)
        if (finding_counts(finding) || (with_old && finding->state == STATE_OLD))
            array_push(&arena, findings, *finding);
    json_write_findings(json, "findings", &findings, &scratch);
    arena_free(&scratch);
    arena_free(&arena);
}

static void write_runs(JsonWriter *json, const Verification *verification) {
    json_open_list(json, "runs");
    for (size_t i = 0; i < verification->runs.count; i++) {
        Crossing crossing = verification->runs.items[i].crossing;
        json_open_object(json, NULL);
        json_write_string(json, "code", crossing >= NEW_CODE_OLD_TESTS ? "new" : "old");
        json_write_string(json, "tests",
                          crossing == OLD_CODE_NEW_TESTS || crossing == NEW_CODE_NEW_TESTS ? "new" : "old");
        test_run_write_json(json, verification->runs.items[i].run);
        json_close_object(json);
    }
    json_close_list(json);
}

static void write_evidence(JsonWriter *json, const Verification *verification) {
    json_write_strings(json, "command", verification->command);
    json_write_string(json, "consent", verification->consent);
    json_write_strings(json, "unloaded", verification->unloaded);
    json_write_number(json, "reruns", (double)verification->reruns);
    json_open_list(json, "test_faults");
    for (size_t i = 0; i < verification->faults.count; i++) {
        const TestFault *fault = &verification->faults.items[i];
        json_open_row(json, NULL);
        json_write_string(json, "path", fault->path);
        json_write_number(json, "line", fault->line);
        json_write_string(json, "test", fault->test);
        json_write_string(json, "message", fault->message);
        json_write_bool(json, "weakens", fault->weakens);
        json_close_object(json);
    }
    json_close_list(json);
    if (!verification->mutants)
        return;
    json_open_row(json, "mutants");
    json_write_number(json, "tried", (double)verification->mutants->tried);
    json_write_number(json, "survived", (double)verification->mutants->survived);
    json_write_number(json, "left", (double)verification->mutants->left);
    json_close_object(json);
}

void verification_write_json(JsonWriter *json, const Verification *verification) {
    const Judgement *judgement = &verification->judgement;
    json_write_string(json, "verdict", verdict_names[judgement->verdict]);
    json_write_bool(json, "passed", verdict_passes(judgement->verdict));
    json_write_string(json, "reason", judgement->reason);
    json_write_bool(json, "per_test", judgement->is_per_test);
    json_write_bool(json, "gate_passed", verification->review.passed);
    json_write_strings(json, "notes", verification->notes);
    json_open_object(json, "tests");
    for (TestListId id = 0; id < TEST_LIST_COUNT; id++)
        json_write_strings(json, test_list_names[id], judgement->tests[id]);
    json_close_object(json);
    findings_write_json(json, &verification->review, false);
    diagnoses_write_json(json,
                         verification->telling.run ? &verification->telling.run->diagnoses : &(Diagnoses){0});
    write_evidence(json, verification);
    write_runs(json, verification);
}

void attempts_write_json(JsonWriter *json, const FixResult *result) {
    json_open_list(json, "attempts");
    for (size_t i = 0; i < result->attempts.count; i++) {
        const Attempt *attempt = &result->attempts.items[i];
        json_open_object(json, NULL);
        json_write_string(json, "source", attempt->source);
        json_write_strings(json, "changes", attempt->changes);
        json_write_string(json, "patch", attempt->diff.data);
        json_write_string(json, "error", attempt->error);
        if (attempt->verification)
            verification_write_json(json, attempt->verification);
        json_close_object(json);
    }
    json_close_list(json);
}

void fix_write_json(JsonWriter *json, const FixResult *result) {
    const Attempt *chosen = result->chosen;
    const Verification *verification = chosen ? chosen->verification : NULL;
    json_write_string(json, "patch", chosen ? chosen->diff.data : NULL);
    json_write_string(json, "verdict",
                      verification ? verdict_names[verification->judgement.verdict]
                      : chosen     ? "unverified"
                                   : NULL);
    json_write_bool(json, "verified", verification != NULL);
    json_write_bool(json, "applied", result->is_applied);
    diagnoses_write_json(json, result->baseline ? &result->baseline->diagnoses : &(Diagnoses){0});
    attempts_write_json(json, result);
}
