/* The JSON report and more. docs/dashboard.md lists the fields, and report/dashboard/page/src/types.d.ts
 * reads them. */
#include "report/dashboard/dashboard_json.h"

#include "report/history.h"
#include "report/json_parts.h"
#include "report/rule_pages.h"
#include "rules/rules.h"

static void write_file_details(JsonWriter *json, const Dashboard *dashboard) {
    json_open_list(json, "file_details");
    for (size_t i = 0; i < dashboard->review.files.count; i++) {
        const ReviewFile *file = &dashboard->review.files.items[i];
        if (!dashboard_shows(file))
            continue;
        json_open_row(json, NULL);
        json_write_string(json, "path", file->path);
        json_write_number(json, "debt_minutes", dashboard->debt_minutes[i]);
        json_write_number(json, "recent_commits", dashboard->advice.churn[i].commits);
        json_write_bool(json, "touched", file->change.is_touched);
        json_write_number(json, "added_lines", file->change.added_lines);
        json_close_object(json);
    }
    json_close_list(json);
}

/* For each file, the number of its cycle group from 1, or 0. */
static const uint32_t *groups_of_files(const Review *review, Arena *arena) {
    uint32_t *cycle_groups = arena_new(arena, uint32_t, review->files.count);
    for (uint32_t i = 0; i < review->cycle_groups.count; i++)
        for (size_t j = 0; j < review->cycle_groups.items[i].files.count; j++)
            cycle_groups[review->cycle_groups.items[i].files.items[j]] = i + 1;
    return cycle_groups;
}

static void write_imports(JsonWriter *json, const Review *review, Arena *arena) {
    const uint32_t *cycle_groups = groups_of_files(review, arena);
    Stratum *layers = arena_new(arena, Stratum, review->files.count);
    for (size_t i = 0; i < review->files.count; i++)
        layers[i] = settings_layer_of(review->settings, review->files.items[i].project_path,
                                      review->files.items[i].language);
    json_open_list(json, "imports");
    for (size_t i = 0; i < review->graph.edges.count; i++) {
        const ImportEdge *edge = &review->graph.edges.items[i];
        const ReviewFile *from = &review->files.items[edge->from];
        if (!from->is_reported)
            continue;
        json_open_row(json, NULL);
        json_write_string(json, "from", from->path);
        json_write_string(json, "to", review->files.items[edge->to].path);
        const ImportFacts *import = &from->facts->imports.items[edge->import];
        json_write_number(json, "line", import->statement_line);
        json_write_bool(json, "type_only", !edge->binds && (import->flags & IMPORT_TYPE_ONLY));
        json_write_bool(json, "deferred", !edge->binds && (import->flags & IMPORT_DEFERRED));
        json_write_bool(json, "in_cycle",
                        edge->binds && cycle_groups[edge->from] &&
                            cycle_groups[edge->from] == cycle_groups[edge->to]);
        json_write_bool(json, "breaks_layers",
                        rule_covers(from, &rule_layer_violation) &&
                            !layer_may_use(layers[edge->from], layers[edge->to]));
        json_close_object(json);
    }
    json_close_list(json);
}

static void write_cycles(JsonWriter *json, const Review *review) {
    json_open_list(json, "cycles");
    for (size_t i = 0; i < review->findings.count; i++) {
        const CycleGroup *group = review->findings.items[i].cycle_group;
        if (!group)
            continue;
        json_open_row(json, NULL);
        json_write_number(json, "finding", (double)i);
        json_open_list(json, "paths");
        for (size_t j = 0; j < group->files.count; j++)
            json_write_string(json, NULL, review->files.items[group->files.items[j]].path);
        json_close_list(json);
        json_close_object(json);
    }
    json_close_list(json);
}

static void write_deleted(JsonWriter *json, const Dashboard *dashboard) {
    json_open_list(json, "deleted");
    for (const ReviewFile *file = dashboard->deleted.items; file != array_end(dashboard->deleted); file++) {
        json_open_row(json, NULL);
        json_write_string(json, "path", file->path);
        json_write_number(json, "code_lines", file->facts->file.lines.code);
        json_close_object(json);
    }
    json_close_list(json);
}

static void write_pairs(JsonWriter *json, const Dashboard *dashboard) {
    json_open_list(json, "comparisons");
    for (size_t i = 0; i < dashboard->pairs.count; i++) {
        const ClonePair *pair = &dashboard->pairs.items[i];
        json_open_row(json, NULL);
        json_write_number(json, "clone", pair->clone);
        json_write_number(json, "left", pair->left);
        json_write_number(json, "right", pair->right);
        json_write_string(json, "rows", pair->rows);
        json_close_object(json);
    }
    json_close_list(json);
}

static void write_rules(JsonWriter *json, const Dashboard *dashboard, Arena *arena) {
    const Review *review = &dashboard->review;
    bool *is_written = arena_new(arena, bool, review->settings->registry->rules.count);
    json_open_list(json, "rules");
    for (size_t i = 0; i < review->findings.count; i++) {
        const Rule *rule = review->findings.items[i].rule;
        uint32_t index = review->findings.items[i].rule_index;
        if (is_written[index])
            continue;
        is_written[index] = true;
        json_open_row(json, NULL);
        json_write_string(json, "id", rule->id);
        json_write_string(json, "what", rule->what);
        json_write_string(json, "why", rule_reason(rule));
        json_write_string(json, "part", dashboard->parts[index] ? dashboard->parts[index]->label : NULL);
        json_close_object(json);
    }
    json_close_list(json);
}

static void write_score_parts(JsonWriter *json) {
    json_open_list(json, "score_parts");
    for (size_t i = 0; i < SCORE_PART_COUNT; i++) {
        json_open_row(json, NULL);
        json_write_string(json, "metric", metric_names[score_parts[i].metric]);
        json_write_string(json, "label", score_parts[i].label);
        json_write_number(json, "weight", score_parts[i].weight);
        json_close_object(json);
    }
    json_close_list(json);
}

void json_write_dashboard(JsonWriter *json, const Dashboard *dashboard) {
    Arena scratch = {0};
    const Review *review = &dashboard->review;
    json_write_string(json, "project", dashboard->project);
    json_write_strings(json, "scope", dashboard->scope);
    if (review->change_name)
        json_write_string(json, "change_name", review->change_name);
    json_write_review(json, review, true);
    write_score_parts(json);
    write_rules(json, dashboard, &scratch);
    write_file_details(json, dashboard);
    write_imports(json, review, &scratch);
    write_cycles(json, review);
    write_deleted(json, dashboard);
    write_pairs(json, dashboard);
    json_write_advice(json, review, &dashboard->advice);
    if (dashboard->history) {
        json_open_object(json, "history");
        json_write_history(json, dashboard->history, true);
        json_close_object(json);
    }
    arena_free(&scratch);
}

void report_dashboard_json(FILE *stream, const Dashboard *dashboard) {
    JsonWriter json = {.stream = stream};
    json_open_document(&json);
    json_write_dashboard(&json, dashboard);
    json_open_list(&json, "sources");
    for (size_t i = 0; dashboard->sources && i < dashboard->review.files.count; i++)
        if (dashboard_shows(&dashboard->review.files.items[i]))
            json_write_source(&json, dashboard, i);
    json_close_list(&json);
    json_close_object(&json);
}
