/* The JSON Schema of rule files. rules/schema.in.json has its fixed parts, and strings such as "@rules" stand
 * for what the program fills in. */
#include "analyzers/languages/languages.h"
#include "report/json_parts.h"
#include "report/report.h"
#include "rules/rules.h"

extern const char *const embedded_schema_in_json;

#define SEVERITY_SCHEMA str_of("{\"$ref\": \"#/definitions/severity\"}")

static void write_option(JsonWriter *json, const Option *option) {
    static const char *const types[] = {
        [OPTION_WHOLE_NUMBER] = "integer", [OPTION_SHARE] = "number", [OPTION_SWITCH] = "boolean"};
    json_open_row(json, option->name);
    json_write_string(json, "description", option->description);
    json_write_string(json, "type", types[option->type]);
    if (option->type != OPTION_SWITCH) {
        json_write_number(json, "minimum", option->least);
        json_write_number(json, "maximum", option->type == OPTION_SHARE ? 1 : 1e9);
    }
    json_close_object(json);
}

static void write_rule(JsonWriter *json, const Rule *rule) {
    json_open_object(json, rule->id);
    json_write_string(json, "description", rule->what);
    json_open_list(json, "anyOf");
    json_write_document(json, NULL, SEVERITY_SCHEMA);
    json_open_object(json, NULL);
    json_write_string(json, "type", "object");
    json_write_bool(json, "additionalProperties", false);
    json_open_object(json, "properties");
    json_write_document(json, option_severity.name, SEVERITY_SCHEMA);
    for (size_t i = 0; i < OWN_OPTION_LIMIT && rule->options[i].option; i++)
        write_option(json, rule->options[i].option);
    json_close_object(json);
    json_close_object(json);
    json_close_list(json);
    json_close_object(json);
}

static StringList names_for(Str marker, Arena *arena) {
    StringList names = {0};
    if (str_is(marker, "@languages"))
        return language_ids(arena);
    if (str_is(marker, "@metrics")) {
        for (Metric metric = 0; metric <= METRIC_COUNT; metric++)
            array_push(arena, names, metric < METRIC_COUNT ? metric_names[metric] : "grade");
        return names;
    }
    for (size_t i = 0; i < builtin_rule_count; i++)
        array_push(arena, names, builtin_rules[i]->id);
    for (size_t i = 0; i < shipped_query_count; i++)
        if (shipped_queries[i].description)
            array_push(arena, names, shipped_queries[i].id);
    return names;
}

void report_rule_schema(FILE *stream) {
    Arena arena = {0};
    Str rest = str_of(embedded_schema_in_json);
    for (size_t at = 0; (at = str_find(rest, "\"@")) < rest.size;) {
        JsonWriter json = {.stream = stream};
        Str marker = {"", 0};
        fwrite(rest.data, 1, at, stream);
        rest = str_from(rest, at + 1);
        str_split(&rest, '"', &marker);
        if (!str_is(marker, "@rules")) {
            json_write_strings(&json, NULL, names_for(marker, &arena));
            continue;
        }
        json_open_object(&json, NULL);
        for (size_t i = 0; i < builtin_rule_count; i++)
            write_rule(&json, builtin_rules[i]);
        json_close_object(&json);
    }
    fputs(rest.data, stream);
    arena_free(&arena);
}
