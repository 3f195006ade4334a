#include "report/json_parts.h"

#include "model/score.h"

enum { SCHEMA_VERSION = 1 };

void json_open_document(JsonWriter *json) {
    json_open_object(json, NULL);
    json_write_number(json, "schema", SCHEMA_VERSION);
    json_open_row(json, "tool");
    json_write_string(json, "name", "assay");
    json_write_string(json, "version", ASSAY_VERSION);
    json_close_object(json);
}

void json_write_summary(JsonWriter *json, const char *key, const Summary *summary) {
    json_open_object(json, key);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        json_write_number(json, metric_names[metric], metric_rounded(summary->values[metric]));
    for (size_t i = 0; i < summary->added.count; i++)
        json_write_number(json, summary->added.items[i].name,
                          metric_rounded(summary->values[METRIC_FIRST_ADDED + i]));
    json_write_string(json, "grade", score_grade(summary->values[METRIC_SCORE]));
    json_close_object(json);
}

void json_write_strings(JsonWriter *json, const char *key, StringList strings) {
    json_open_list(json, key);
    for (size_t i = 0; i < strings.count; i++)
        json_write_string(json, NULL, strings.items[i]);
    json_close_list(json);
}

void json_write_selector(JsonWriter *json, const Selector *selector) {
    size_t depth = 0;
    for (; selector; selector = selector->outer) {
        if (selector->paths.texts.count)
            json_write_strings(json, "paths", selector->paths.texts);
        if (selector->languages.count)
            json_write_strings(json, "languages", selector->languages);
        if (selector->outer) {
            json_open_row(json, "within");
            depth++;
        }
    }
    for (; depth > 0; depth--)
        json_close_object(json);
}

void json_write_gate(JsonWriter *json, const Gate *gate) {
    json_write_string(json, "metric", gate->metric_name);
    json_write_string(json, "scope", gate->is_on_change ? "change" : "project");
    json_write_selector(json, gate->selector);
    if (gate->has_max)
        json_write_number(json, "max", gate->max);
    if (gate->has_min)
        json_write_number(json, "min", gate->min);
    if (gate->grace_lines > 0)
        json_write_number(json, "grace_lines", gate->grace_lines);
}

void json_write_function_numbers(JsonWriter *json, const FunctionFacts *function) {
    json_write_number(json, "line", function->line);
    json_write_number(json, "column", function->column);
    json_write_number(json, "start_line", function->start_line);
    json_write_number(json, "end_line", function->end_line);
    json_write_number(json, "cyclomatic", function->cyclomatic);
    json_write_number(json, "cognitive", function->cognitive);
    json_write_number(json, "nesting", function->nesting);
    json_write_number(json, "parameters", function->parameters);
    json_write_number(json, "code_lines", function->code_lines);
    json_write_number(json, "halstead_volume", metric_rounded(function->halstead_volume));
    json_write_number(json, "maintainability_index", metric_rounded(function->maintainability_index));
}
