/* The JSON report. docs/reports.md lists its fields; none may be renamed or removed. */
#include <math.h>

#include "model/explanation.h"
#include "report/entries.h"
#include "report/json_parts.h"
#include "report/omissions.h"
#include "report/report.h"
#include "report/wording.h"

static void write_fan(JsonWriter *json, Fan fan) {
    json_write_number(json, "fan_in", fan.fan_in);
    json_write_number(json, "fan_out", fan.fan_out);
    json_write_number(json, "instability", metric_rounded(fan_instability(fan)));
}

static void write_folders(JsonWriter *json, const Review *review) {
    json_open_list(json, "folders");
    for (size_t i = 0; i < review->folders.count; i++) {
        json_open_row(json, NULL);
        json_write_string(json, "path", review->folders.items[i].path);
        write_fan(json, review->folders.items[i].fan);
        json_write_summary(json, "summary", &review->folders.items[i].summary);
        json_close_object(json);
    }
    json_close_list(json);
}

static void write_owners(JsonWriter *json, const Review *review) {
    json_open_list(json, "owners");
    for (size_t i = 0; i < review->owners.count; i++) {
        json_open_row(json, NULL);
        json_write_string(json, "name", review->owners.items[i].path);
        json_write_summary(json, "summary", &review->owners.items[i].summary);
        json_close_object(json);
    }
    json_close_list(json);
}

static void write_function(JsonWriter *json, const ReviewFile *file, size_t index) {
    const Facts *facts = file->facts;
    const FunctionFacts *function = &facts->functions.items[index];
    json_open_row(json, NULL);
    json_write_string(json, "name", facts_text(facts, function->name));
    json_write_string(json, "qualified_name", facts_text(facts, function->qualified_name));
    json_write_function_numbers(json, function);
    StatementCounts statements = coverage_of_function(&file->coverage, index);
    if (statements.total) {
        json_write_number(json, "coverage_percent", metric_rounded(coverage_percent(statements)));
        json_write_number(json, "crap", metric_rounded(coverage_crap(statements, function->cyclomatic)));
    }
    json_close_object(json);
}

static void write_classes(JsonWriter *json, const ReviewFile *file) {
    json_open_list(json, "classes");
    for (size_t i = 0; i < file->facts->classes.count; i++) {
        const ClassFacts *class = &file->facts->classes.items[i];
        if (!class->is_declared)
            continue;
        json_open_row(json, NULL);
        json_write_string(json, "name", facts_text(file->facts, class->name));
        json_write_string(json, "qualified_name", facts_text(file->facts, class->qualified_name));
        json_write_number(json, "line", class->line);
        json_write_number(json, "end_line", class->end_line);
        json_write_number(json, "methods", class->methods);
        json_write_number(json, "cbo", file->classes[i].coupling);
        json_write_number(json, "lcom4", file->classes[i].groups ? (double)file->classes[i].groups : NAN);
        json_close_object(json);
    }
    json_close_list(json);
}

static void write_links(JsonWriter *json, const Review *review, size_t index) {
    write_fan(json, review->files.items[index].links.fan);
    json_write_number(json, "unresolved_imports", review->files.items[index].links.unresolved);
    json_open_list(json, "imports");
    for (uint32_t edge = review->graph.first[index]; edge < review->graph.first[index + 1]; edge++)
        json_write_string(json, NULL, review->files.items[review->graph.edges.items[edge].to].path);
    json_close_list(json);
}

static void write_missed(JsonWriter *json, const char *key, const FileCoverage *coverage, bool only_changed) {
    json_open_list(json, key);
    for (size_t i = 0; i < coverage->lines.count; i++)
        if (coverage->lines.items[i].hits == 0 && (!only_changed || coverage->lines.items[i].is_changed))
            json_write_number(json, NULL, coverage->lines.items[i].line);
    json_close_list(json);
}

static void write_coverage(JsonWriter *json, const Review *review, const FileCoverage *coverage) {
    json_open_row(json, "coverage");
    json_write_number(json, "percent", metric_rounded(coverage_percent(coverage->statements)));
    json_write_number(json, "covered", coverage->statements.covered);
    json_write_number(json, "uncovered", coverage->statements.total - coverage->statements.covered);
    json_write_number(json, "covered_branches", coverage->branches.covered);
    json_write_number(json, "uncovered_branches", coverage->branches.total - coverage->branches.covered);
    write_missed(json, "missed_lines", coverage, false);
    if (review->change_name)
        write_missed(json, "missed_changed_lines", coverage, true);
    json_close_object(json);
}

static void write_file(JsonWriter *json, const Review *review, size_t index) {
    const ReviewFile *file = &review->files.items[index];
    const Facts *facts = file->facts;
    json_open_object(json, NULL);
    json_write_string(json, "path", file->path);
    json_write_string(json, "language", file->language);
    json_write_bool(json, "test", file->is_test);
    if (file->owners.count)
        json_write_strings(json, "owners", file->owners);
    json_open_row(json, "lines");
    json_write_number(json, "total", facts->file.lines.total);
    json_write_number(json, "code", facts->file.lines.code);
    json_write_number(json, "comment", facts->file.lines.comment);
    json_write_number(json, "blank", facts->file.lines.blank);
    json_close_object(json);
    json_write_number(json, "duplicated_lines", file_duplicated_lines(file));
    json_write_number(json, "parse_errors", facts->file.parse_errors);
    json_write_number(json, "uninspected_functions", facts->file.uninspected);
    if (facts->file.parse_errors)
        json_write_number(json, "first_parse_error_line", facts->file.first_error_line);
    if (file->coverage.statements.total)
        write_coverage(json, review, &file->coverage);
    write_links(json, review, index);
    write_classes(json, file);
    json_open_list(json, "functions");
    for (size_t i = 0; i < facts->functions.count; i++)
        write_function(json, file, i);
    json_close_list(json);
    json_close_object(json);
}

static void write_files(JsonWriter *json, const Review *review, bool with_untouched) {
    json_open_list(json, "files");
    for (size_t i = 0; i < review->files.count; i++)
        if (with_untouched ? dashboard_shows(&review->files.items[i])
                           : review_lists_file(review, &review->files.items[i]))
            write_file(json, review, i);
    json_close_list(json);
}

static void write_place(JsonWriter *json, Related place) {
    json_open_row(json, NULL);
    json_write_string(json, "path", place.path);
    json_write_number(json, "line", place.line);
    json_write_string(json, "message", place.message);
    json_close_object(json);
}

static void write_related(JsonWriter *json, const Finding *finding, Arena *scratch) {
    const Remedy *remedy = finding->remedy;
    json_open_list(json, "related");
    if (finding->related.path)
        write_place(json, finding->related);
    for (size_t i = 0; remedy && i < remedy->lines.count; i++)
        write_place(json, (Related){finding->path,
                                    arena_printf(scratch, "this added line costs %s",
                                                 count_text(scratch, remedy->lines.items[i].points, "point")),
                                    remedy->lines.items[i].line});
    json_close_list(json);
    if (remedy)
        json_write_string(json, "advice", extraction_sentence(finding, scratch));
}

static void write_finding(JsonWriter *json, const Finding *finding, Arena *scratch) {
    json_open_row(json, NULL);
    json_write_string(json, "rule", finding->rule->id);
    json_write_string(json, "category", category_names[finding->rule->category]);
    json_write_string(json, "severity", severity_names[finding->severity]);
    json_write_string(json, "message", finding->message);
    json_write_string(json, "path", finding->path);
    json_write_number(json, "line", finding->line);
    json_write_number(json, "end_line", finding->end_line);
    json_write_number(json, "column", finding->column);
    if (finding->end_column)
        json_write_number(json, "end_column", finding->end_column);
    if (finding->cell)
        json_write_number(json, "cell", finding->cell);
    json_write_string(json, "function", finding->function_name);
    json_write_number(json, "value", finding->value);
    json_write_number(json, "limit", finding->limit);
    json_write_string(json, "fingerprint", finding_fingerprint(scratch, finding));
    json_write_string(json, "state", state_names[finding->state]);
    json_write_strings(json, "owners", finding->owners);
    if (!isnan(finding->previous))
        json_write_number(json, "previous", finding->previous);
    if (!isnan(finding->latest))
        json_write_number(json, "latest", finding->latest);
    if (finding->clone != NO_INDEX)
        json_write_number(json, "clone", finding->clone);
    if (finding->remedy || finding->related.path)
        write_related(json, finding, scratch);
    json_close_object(json);
    arena_reset(scratch);
}

void json_write_findings(JsonWriter *json, const char *key, const FindingList *findings, Arena *scratch) {
    json_open_list(json, key);
    for (size_t i = 0; i < findings->count; i++)
        write_finding(json, &findings->items[i], scratch);
    json_close_list(json);
}

static void write_change(JsonWriter *json, const Review *review) {
    json_open_object(json, "change");
    json_write_strings(json, "bases", review->base_commits);
    json_write_summary(json, "summary", &review->change_summary);
    json_close_object(json);
}

static void write_clone(JsonWriter *json, const Review *review, const Clone *clone) {
    json_open_object(json, NULL);
    json_write_string(json, "kind", clone_kind(clone));
    json_write_number(json, "tokens", clone->tokens);
    json_write_number(json, "similarity", clone->is_similar ? clone->similarity : 1);
    json_open_list(json, "places");
    for (size_t i = 0; i < clone->places.count; i++) {
        const ClonePlace *place = &clone->places.items[i];
        json_open_row(json, NULL);
        json_write_string(json, "path", review->files.items[place->file].path);
        json_write_number(json, "line", place->line);
        json_write_number(json, "end_line", place->end_line);
        if (place->is_added)
            json_write_bool(json, "added", true);
        json_close_object(json);
    }
    json_close_list(json);
    json_close_object(json);
}

static void write_gates(JsonWriter *json, const Review *review) {
    json_open_list(json, "gates");
    for (size_t i = 0; i < review->gates.count; i++) {
        const GateResult *result = &review->gates.items[i];
        json_open_row(json, NULL);
        json_write_gate(json, result->gate);
        json_write_number(json, "value",
                          result->status == GATE_SKIPPED ? NAN : metric_rounded(result->value));
        json_write_string(json, "status", gate_status_names[result->status]);
        if (result->remark)
            json_write_string(json, "remark", result->remark);
        json_close_object(json);
    }
    json_close_list(json);
}

static void write_omissions(JsonWriter *json, const Review *review, Arena *arena) {
    OmissionList omissions = omissions_of(review, true, arena);
    for (int unreviewed = 0; unreviewed <= 1; unreviewed++) {
        json_open_list(json, unreviewed ? "unreviewed" : "skipped");
        for (const Omission *file = omissions.items; file < omissions.items + omissions.count; file++) {
            if (file->is_unreviewed != unreviewed)
                continue;
            json_open_row(json, NULL);
            json_write_string(json, "path", file->path);
            json_write_string(json, "reason", file->reason);
            if (unreviewed)
                json_write_number(json, "lines", file->lines);
            json_close_object(json);
        }
        json_close_list(json);
    }
}

void json_write_review(JsonWriter *json, const Review *review, bool with_untouched) {
    Arena scratch = {0};
    json_write_bool(json, "passed", review->passed);
    json_write_summary(json, "summary", &review->summary);
    if (review->change_name)
        write_change(json, review);
    write_gates(json, review);
    json_write_findings(json, "findings", &review->findings, &scratch);
    json_write_findings(json, "resolved", &review->resolved, &scratch);
    json_write_suppressions(json, review);
    json_open_list(json, "clones");
    for (size_t i = 0; i < review->clones.count; i++)
        write_clone(json, review, &review->clones.items[i]);
    json_close_list(json);
    write_folders(json, review);
    write_owners(json, review);
    write_files(json, review, with_untouched);
    write_omissions(json, review, &scratch);
    json_write_strings(json, "notices", review->notices);
    arena_free(&scratch);
}

static void write_report(FILE *stream, const Review *review, const ReportOptions *options) {
    JsonWriter json = {.stream = stream};
    (void)options;
    json_open_document(&json);
    json_write_review(&json, review, false);
    json_open_row(&json, "timing");
    for (size_t i = 0; i < review->timing.count; i++)
        json_write_number(&json, review->timing.items[i].name,
                          round(review->timing.items[i].seconds * 1e4) / 1e4);
    json_close_object(&json);
    json_close_object(&json);
}

const ReportFormat report_json = {"json", write_report};
