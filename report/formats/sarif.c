/* SARIF 2.1.0, within what GitHub code scanning accepts. It reads neither `suppressions` nor
 * `baselineState`, so what the project has accepted is left out. Old findings stay in, or an upload
 * from a change would close their alerts. */
#include "base/path.h"
#include "base/utf8.h"
#include "report/json_parts.h"
#include "report/omissions.h"
#include "report/report.h"
#include "report/rule_pages.h"
#include "report/wording.h"

enum { LONGEST_DESCRIPTION = 1024, MOST_RESULTS = 25000, MOST_RELATED = 100 };

static void write_text(JsonWriter *json, const char *key, const char *text) {
    json_open_row(json, key);
    json_write_string(json, "text", text);
    json_close_object(json);
}

/* GitHub takes no more, and another tool's may be longer. */
static const char *description(const char *text, Arena *arena) {
    return str_copy(arena, utf8_prefix(str_of(text), LONGEST_DESCRIPTION));
}

static void write_rule(JsonWriter *json, const Review *review, const Rule *rule, Arena *arena) {
    const char *page = rule_page(review->settings, rule, arena);
    json_open_object(json, NULL);
    json_write_string(json, "id", rule->id);
    write_text(json, "shortDescription", description(rule->what, arena));
    write_text(json, "fullDescription", description(rule_reason(rule), arena));
    json_open_row(json, "help");
    json_write_string(json, "text", page);
    json_write_string(json, "markdown", page);
    json_close_object(json);
    json_open_row(json, "defaultConfiguration");
    json_write_string(json, "level",
                      severity_names[(size_t)settings_option(review->settings, rule, &option_severity)]);
    json_close_object(json);
    json_close_object(json);
}

/* An added rule that is off and has found nothing would only be clutter. Returns each rule's place in the
 * list. */
static const uint32_t *write_rules(JsonWriter *json, const Review *review, Arena *arena) {
    bool *has_findings = arena_new(arena, bool, review->settings->registry->rules.count);
    uint32_t *places = arena_new(arena, uint32_t, review->settings->registry->rules.count), written = 0;
    for (size_t i = 0; i < review->findings.count; i++)
        has_findings[review->findings.items[i].rule_index] = true;
    for (size_t i = 0; i < review->settings->registry->rules.count; i++) {
        const Rule *rule = review->settings->registry->rules.items[i];
        if (!rule_is_builtin(rule) && !has_findings[i] &&
            settings_option(review->settings, rule, &option_enabled) == 0)
            continue;
        write_rule(json, review, rule, arena);
        places[i] = written++;
    }
    return places;
}

static void write_place(JsonWriter *json, const char *path, Span lines, Span columns, Arena *arena) {
    json_open_row(json, "physicalLocation");
    json_open_row(json, "artifactLocation");
    json_write_string(json, "uri", path_as_uri(arena, path));
    json_close_object(json);
    json_open_row(json, "region");
    json_write_number(json, "startLine", lines.start);
    json_write_number(json, "startColumn", columns.start);
    json_write_number(json, "endLine", lines.end);
    if (columns.end)
        json_write_number(json, "endColumn", columns.end);
    json_close_object(json);
    json_close_object(json);
}

/* In a message, braces are placeholders and brackets are links. */
static Buffer message_of(const char *text, Arena *arena) {
    Buffer message = {.arena = arena};
    for (const char *at = text; *at; at++) {
        if (strchr("{}[]\\", *at))
            buffer_add_byte(&message, (char)(strchr("{}", *at) ? *at : '\\'));
        buffer_add_byte(&message, *at);
    }
    return message;
}

/* A related place is shown only if the message links to it. */
static void write_copies(JsonWriter *json, const Review *review, const Finding *finding, Buffer *message) {
    const Clone *clone = &review->clones.items[finding->clone];
    json_open_list(json, "relatedLocations");
    for (size_t i = 0, id = 0; i < clone->places.count && id < MOST_RELATED; i++) {
        const ClonePlace *place = &clone->places.items[i];
        if (place->file == finding->file && place->line == finding->line)
            continue;
        id++;
        buffer_printf(message, " [copy %zu](%zu)", id, id);
        json_open_row(json, NULL);
        json_write_number(json, "id", (double)id);
        write_place(json, review->files.items[place->file].path, (Span){place->line, place->end_line},
                    (Span){1}, message->arena);
        json_close_object(json);
    }
    json_close_list(json);
}

static void write_related(JsonWriter *json, Related place, Buffer *message) {
    Buffer text = message_of(place.message, message->arena);
    buffer_printf(message, " ([%s](1))", buffer_str(&text).data);
    json_open_list(json, "relatedLocations");
    json_open_row(json, NULL);
    json_write_number(json, "id", 1);
    write_place(json, place.path, (Span){place.line, place.line}, (Span){1}, message->arena);
    write_text(json, "message", buffer_str(&text).data);
    json_close_object(json);
    json_close_list(json);
}

static void write_result(JsonWriter *json, const Review *review, const Finding *finding, uint32_t rule_index,
                         Arena *arena) {
    Buffer message = message_of(finding_sentence(arena, finding), arena);
    json_open_row(json, NULL);
    json_write_string(json, "ruleId", finding->rule->id);
    json_write_number(json, "ruleIndex", rule_index);
    json_write_string(json, "level", severity_names[finding->severity]);
    json_open_list(json, "locations");
    json_open_row(json, NULL);
    write_place(json, finding->path, (Span){finding->line, finding_last_line(finding)},
                (Span){finding->column, finding->end_column}, arena);
    json_close_object(json);
    json_close_list(json);
    if (finding->clone != NO_INDEX)
        write_copies(json, review, finding, &message);
    else if (finding->related.path)
        write_related(json, finding->related, &message);
    write_text(json, "message", buffer_str(&message).data);
    json_open_row(json, "partialFingerprints");
    json_write_string(json, "assay/v1", finding_fingerprint(arena, finding));
    json_close_object(json);
    json_open_row(json, "properties");
    json_write_string(json, "state", state_names[finding->state]);
    json_close_object(json);
    json_close_object(json);
}

static void write_invocation(JsonWriter *json, const Review *review, Arena *arena) {
    OmissionList groups = omissions_grouped(omissions_of(review, true, arena), arena);
    json_open_list(json, "invocations");
    json_open_object(json, NULL);
    json_write_bool(json, "executionSuccessful", true);
    json_open_list(json, "toolExecutionNotifications");
    for (size_t i = 0; i < groups.count; i++) {
        Buffer message = message_of(groups.items[i].reason, arena);
        json_open_row(json, NULL);
        json_write_string(json, "level", groups.items[i].is_unreviewed ? "warning" : "note");
        write_text(json, "message", buffer_str(&message).data);
        json_close_object(json);
    }
    json_close_list(json);
    json_close_object(json);
    json_close_list(json);
}

static void write_run(JsonWriter *json, const Review *review, Arena *arena) {
    json_open_object(json, NULL);
    json_open_object(json, "tool");
    json_open_object(json, "driver");
    json_write_string(json, "name", "assay");
    json_write_string(json, "version", ASSAY_VERSION);
    json_open_list(json, "rules");
    const uint32_t *rule_indexes = write_rules(json, review, arena);
    json_close_list(json);
    json_close_object(json);
    json_close_object(json);
    json_open_object(json, "properties");
    json_write_summary(json, "summary", &review->summary);
    json_close_object(json);
    write_invocation(json, review, arena);
    json_write_string(json, "columnKind", "unicodeCodePoints");
    json_open_list(json, "results");
    IndexList order = findings_by_gravity(review, arena);
    for (size_t i = 0, written = 0; i < order.count && written < MOST_RESULTS; i++) {
        const Finding *finding = &review->findings.items[order.items[i]];
        if (finding->state == STATE_SUPPRESSED || finding_is_accepted(finding))
            continue;
        write_result(json, review, finding, rule_indexes[finding->rule_index], arena);
        written++;
    }
    json_close_list(json);
    json_close_object(json);
}

static void write_report(FILE *stream, const Review *review, const ReportOptions *options) {
    JsonWriter json = {.stream = stream};
    Arena arena = {0};
    (void)options;
    json_open_object(&json, NULL);
    json_write_string(&json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    json_write_string(&json, "version", "2.1.0");
    json_open_list(&json, "runs");
    write_run(&json, review, &arena);
    json_close_list(&json);
    json_close_object(&json);
    arena_free(&arena);
}

const ReportFormat report_sarif = {"sarif", write_report};
