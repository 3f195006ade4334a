/* The tool `check`. */
#include "app/mcp/tools.h"
#include "report/entries.h"
#include "report/json_parts.h"
#include "report/rule_pages.h"
#include "report/wording.h"

static bool read_paths(StringList *out, const ToolCall *call, Error *err) {
    const Json *paths = json_at(call->arguments, "paths", JSON_ARRAY);
    *out = (StringList){0};
    for (const Json *path = paths ? paths->first : NULL; path; path = path->next) {
        const char *absolute = NULL;
        if (!tool_resolve(&absolute, path->string, call, err))
            return false;
        array_push(call->arena, *out, absolute);
    }
    return true;
}

static bool has_commit(const char *top, Arena *arena) {
    Repository *repository = repository_find(top, arena);
    const char *head = NULL;
    bool is_there = repository && repository_resolve(&head, repository, "HEAD", &(Error){0}) && head;
    repository_close(repository);
    return is_there;
}

/* The rules are the committed ones, so that the change cannot loosen them. */
static bool read_request(ReviewRequest *out, const ToolCall *call, Error *err) {
    const char *since = json_string_at(call->arguments, "since");
    *out = call->setting->request;
    out->may_be_empty = true;
    if (!out->since && has_commit(call->setting->top, call->arena))
        out->since = "HEAD";
    out->config_from = out->since;
    out->since = since ? since : out->since;
    return read_paths(&out->paths, call, err);
}

static void describe(Buffer *text, const Review *review, const Finding *finding, bool gives_reason) {
    Arena *arena = text->arena;
    RelatedList places = related_places(review, finding, arena);
    const char *advice = finding->remedy ? extraction_sentence(finding, arena) : NULL;
    buffer_printf(text, "%s:%u: %s: %s [%s]\n", finding->path, finding->line,
                  severity_names[finding->severity], finding_sentence(arena, finding), finding->rule->id);
    for (size_t i = 0; i < places.count; i++)
        buffer_printf(text, "  %s:%u: %s\n", places.items[i].path, places.items[i].line,
                      places.items[i].message);
    if (gives_reason)
        buffer_printf(text, "  Why: %s\n", rule_reason(finding->rule));
    if (advice)
        buffer_printf(text, "  To do: %s\n", advice);
    else if (finding->insertion)
        buffer_printf(text, "  To do: add `%.*s`.\n", STR_ARG(str_trim(str_of(finding->insertion))));
}

static void write_review(JsonWriter *json, Buffer *text, const Review *review, size_t limit) {
    Arena *arena = text->arena, scratch = {0};
    IndexList order = findings_by_gravity(review, arena);
    FindingList shown = {0};
    Map explained = {.arena = arena};
    size_t omitted = 0;
    for (size_t i = 0; i < order.count; i++) {
        const Finding *finding = &review->findings.items[order.items[i]];
        omitted += finding_counts(finding) && shown.count == limit;
        if (!finding_counts(finding) || shown.count == limit)
            continue;
        array_push(arena, shown, *finding);
        describe(text, review, finding, !(*map_at(&explained, finding->rule_index))++);
    }
    if (omitted)
        buffer_printf(text, "Not shown: %s.\n", count_text(arena, (double)omitted, "further finding"));
    for (size_t i = 0; i < review->gates.count; i++)
        if (review->gates.items[i].status == GATE_FAILED)
            buffer_printf(text, "Gate failed: %s\n", gate_sentence(arena, &review->gates.items[i]));
    buffer_printf(text, "%s: %s. %s", review->passed ? "Passed" : "Failed", counts_text(arena, review),
                  scope_sentence(arena, review));
    json_write_bool(json, "passed", review->passed);
    json_write_findings(json, "findings", &shown, &scratch);
    json_write_number(json, "omitted", (double)omitted);
    arena_free(&scratch);
}

bool tool_check(JsonWriter *json, Buffer *text, const ToolCall *call, Error *err) {
    ReviewRequest request;
    if (!read_request(&request, call, err))
        return false;
    Workspace workspace;
    const Review *review = NULL;
    bool ok = workspace_open(&workspace, &request, err) && workspace_review(&review, &workspace, err);
    if (ok)
        write_review(json, text, review, tool_limit(call));
    workspace_close(&workspace);
    return ok;
}
