/* What `assay suppressions` prints. */
#include "report/json_parts.h"
#include "report/report.h"
#include "report/terminal.h"
#include "report/wording.h"

static bool is_listed(const SuppressionUse *use) {
    return use->path && (use->findings || !use->suppression->is_foreign);
}

void report_suppressions_text(FILE *stream, const Review *review, const ReportOptions *options) {
    Terminal terminal = {.stream = stream, .colour = options->colour};
    double count = 0;
    for (size_t i = 0; i < review->suppressions.count; i++) {
        const SuppressionUse *use = &review->suppressions.items[i];
        const char *rules = facts_text(use->facts, use->suppression->rules), *reason = use->reason;
        if (!is_listed(use))
            continue;
        terminal_print(&terminal, STYLE_PLAIN, "%s:%u:%u: ", use->path, use->suppression->line,
                       use->suppression->column);
        terminal_print(&terminal, STYLE_BOLD, "%s%s", *rules ? rules : "every rule",
                       use->suppression->last_line ? "" : " in the whole file");
        terminal_line(&terminal, STYLE_PLAIN, ", hiding %s: %s",
                      count_text(&terminal.arena, use->findings, "finding"),
                      *reason ? reason : "no reason is given");
        count++;
    }
    terminal_line(&terminal, STYLE_PLAIN,
                  "%s. `assay check --no-suppressions` reviews as if there were none.",
                  count_text(&terminal.arena, count, "suppression"));
    arena_free(&terminal.arena);
}

static void write_suppression(JsonWriter *json, const SuppressionUse *use, Arena *arena) {
    StringList rules = {0};
    for (Str rest = str_of(facts_text(use->facts, use->suppression->rules)), rule;
         str_split(&rest, ' ', &rule);)
        array_push(arena, rules, str_copy(arena, rule));
    json_open_row(json, NULL);
    json_write_string(json, "path", use->path);
    json_write_number(json, "line", use->suppression->line);
    json_write_number(json, "end_line",
                      use->suppression->last_line ? use->suppression->last_line
                                                  : use->facts->file.lines.total);
    json_write_bool(json, "whole_file", use->suppression->last_line == 0);
    json_write_strings(json, "rules", rules);
    json_write_string(json, "reason", use->reason);
    json_write_number(json, "findings", use->findings);
    json_close_object(json);
}

void json_write_suppressions(JsonWriter *json, const Review *review) {
    Arena arena = {0};
    json_open_list(json, "suppressions");
    for (size_t i = 0; i < review->suppressions.count; i++)
        if (is_listed(&review->suppressions.items[i]))
            write_suppression(json, &review->suppressions.items[i], &arena);
    json_close_list(json);
    arena_free(&arena);
}

void report_suppressions_json(FILE *stream, const Review *review) {
    JsonWriter json = {.stream = stream};
    json_open_document(&json);
    json_write_suppressions(&json, review);
    json_close_object(&json);
}
