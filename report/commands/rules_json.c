#include "report/json_parts.h"
#include "report/report.h"
#include "report/wording.h"

static void write_value(JsonWriter *json, const char *key, const Option *option, double value) {
    if (option == &option_severity)
        json_write_string(json, key, severity_names[(size_t)value]);
    else if (option->type == OPTION_SWITCH)
        json_write_bool(json, key, value != 0);
    else
        json_write_number(json, key, value);
}

static void write_rule(JsonWriter *json, const Settings *settings, const Rule *rule, Arena *arena) {
    json_open_object(json, NULL);
    json_write_string(json, "id", rule->id);
    json_write_string(json, "category", category_names[rule->category]);
    for (size_t slot = 0; slot < OPTION_SLOTS; slot++) {
        const Option *option = rule_option_at(rule, slot);
        if (option)
            write_value(json, option->name, option, settings_option(settings, rule, option));
    }
    json_open_row(json, "origins");
    for (size_t slot = 0; slot < OPTION_SLOTS; slot++) {
        const Option *option = rule_option_at(rule, slot);
        if (option)
            json_write_string(json, option->name,
                              origin_text(arena, settings_origin(settings, rule, option)));
    }
    json_close_object(json);
    json_close_object(json);
}

static void write_overrides(JsonWriter *json, const AssignmentList *overrides, Arena *arena) {
    json_open_list(json, "overrides");
    for (size_t i = 0; i < overrides->count; i++) {
        const Assignment *item = &overrides->items[i];
        if (!item->selector)
            continue;
        json_open_row(json, NULL);
        json_write_selector(json, item->selector);
        json_write_string(json, "rule", item->rule);
        json_write_string(json, "option", item->option->name);
        write_value(json, "value", item->option, item->value);
        json_write_string(json, "origin", origin_text(arena, item->origin));
        json_close_object(json);
    }
    json_close_list(json);
}

static void write_paths(JsonWriter *json, const char *key, const PathRuleList *rules) {
    json_open_list(json, key);
    for (size_t i = 0; i < rules->count; i++) {
        json_open_row(json, NULL);
        json_write_selector(json,
                            &(Selector){.paths = rules->items[i].paths, .outer = rules->items[i].selector});
        json_close_object(json);
    }
    json_close_list(json);
}

static void write_layers(JsonWriter *json, const Settings *settings) {
    json_open_list(json, "layers");
    for (size_t i = 0; i < settings->layers.count; i++) {
        json_open_row(json, NULL);
        json_write_string(json, "name", settings->layers.items[i].name);
        json_write_selector(json, settings->layers.items[i].selector);
        json_write_strings(json, "may_use", settings->layers.items[i].may_use);
        json_write_strings(json, "forbids", settings->layers.items[i].forbids);
        json_write_bool(json, "independent", settings->layers.items[i].is_independent);
        json_close_object(json);
    }
    json_close_list(json);
}

void report_rules_json(FILE *stream, const Settings *settings) {
    JsonWriter json = {.stream = stream};
    Arena arena = {0};
    json_open_document(&json);
    json_write_string(&json, "rule_file", settings->rule_file);
    json_open_list(&json, "rules");
    for (size_t i = 0; i < settings->registry->rules.count; i++)
        write_rule(&json, settings, settings->registry->rules.items[i], &arena);
    json_close_list(&json);
    write_overrides(&json, &settings->overrides, &arena);
    json_open_list(&json, "gates");
    for (size_t i = 0; i < settings->gates.count; i++) {
        json_open_row(&json, NULL);
        json_write_gate(&json, &settings->gates.items[i]);
        json_write_string(&json, "origin", origin_text(&arena, settings->gates.items[i].origin));
        json_close_object(&json);
    }
    json_close_list(&json);
    write_layers(&json, settings);
    json_open_list(&json, "aliases");
    for (const Alias *alias = settings->aliases.items; alias != array_end(settings->aliases); alias++) {
        json_open_row(&json, NULL);
        json_write_selector(&json, alias->selector);
        json_write_string(&json, "from", alias->from);
        json_write_string(&json, "to", alias->to);
        json_close_object(&json);
    }
    json_close_list(&json);
    write_paths(&json, "exclude", &settings->exclude);
    write_paths(&json, "include", &settings->include);
    write_paths(&json, "tests", &settings->tests);
    json_close_object(&json);
    arena_free(&arena);
}
