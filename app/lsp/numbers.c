/* A function's numbers on hover, and its points of complexity as inlay hints. */
#include "app/lsp/state.h"
#include "engine/explain/explain.h"
#include "engine/open_source.h"

/* The innermost whose head has the line. */
static const FunctionFacts *function_headed_at(const Facts *facts, uint32_t line) {
    for (size_t i = facts->functions.count; i-- > 0;)
        if (facts->functions.items[i].line == line)
            return &facts->functions.items[i];
    return NULL;
}

/* Among overloads, the one with the same parameters goes first. */
static const FunctionFacts *counterpart(const Facts *base, const Facts *facts,
                                        const FunctionFacts *function) {
    const FunctionFacts *found = NULL;
    for (size_t i = 0; base && i < base->functions.count; i++) {
        const FunctionFacts *old = &base->functions.items[i];
        if (strcmp(facts_text(base, old->qualified_name), facts_text(facts, function->qualified_name)) == 0 &&
            (!found || (old->signature == function->signature && found->body != function->body)))
            found = old;
    }
    return found;
}

static void add_number(Buffer *text, const char *name, uint32_t now, uint32_t before) {
    buffer_printf(text, "- %s: %u", name, now);
    if (now != before)
        buffer_printf(text, " (was %u)", before);
    buffer_add_byte(text, '\n');
}

bool answer_hover(Server *server, const Json *params, JsonWriter *json) {
    Position position;
    if (!position_read(&position, params, "position"))
        return false;
    const Document *document = document_named(server, params);
    const ReviewFile *file = document_file(server, document);
    const FunctionFacts *now = file ? function_headed_at(file->facts, position.line + 1) : NULL;
    if (!now) {
        json_write_string(json, "result", NULL);
        return true;
    }
    LiveProject *live = &document->folder->live;
    const FunctionFacts *old =
                            counterpart(live_facts(live, (SnapshotEntry){document->path}, &server->scratch),
                                        file->facts, now),
                        *before = old ? old : now;
    Buffer text = {.arena = &server->scratch};
    add_number(&text, "cyclomatic complexity", now->cyclomatic, before->cyclomatic);
    add_number(&text, "cognitive complexity", now->cognitive, before->cognitive);
    add_number(&text, "nesting depth", now->nesting, before->nesting);
    add_number(&text, "parameters", now->parameters, before->parameters);
    add_number(&text, "lines of code", now->code_lines, before->code_lines);
    if (!old && live->change.bases.count)
        buffer_add(&text, str_of("\nThis function is new in this file.\n"));
    json_open_object(json, "result");
    json_open_object(json, "contents");
    json_write_string(json, "kind", "markdown");
    json_write_text(json, "value", buffer_str(&text));
    json_close_object(json);
    json_close_object(json);
    return true;
}

static void write_hint(JsonWriter *json, Position position, Point point, Arena *arena) {
    json_open_object(json, NULL);
    position_write(json, "position", position);
    json_write_string(json, "label", arena_printf(arena, "+%u %s", point.cognitive, point.construct));
    json_write_string(
        json, "tooltip",
        arena_printf(arena, "Cognitive complexity +%u, of which %u for nesting. Cyclomatic complexity +%u.",
                     point.cognitive, point.nesting, point.cyclomatic));
    json_write_bool(json, "paddingLeft", true);
    json_close_object(json);
}

static void write_hints(JsonWriter *json, Server *server, const Document *document, Span wanted) {
    Arena *arena = &server->scratch;
    Lines lines = lines_of(document->text, server->counts_bytes, arena);
    OpenSource source = {0};
    const Outline *outline = NULL;
    Error unread;
    bool is_read = source_open_bytes(&source, document->path, document->text, arena, &unread) &&
                   tree_outline(&outline, source.tree, &unread);
    for (size_t i = 0; is_read && i < outline->decisions.count; i++) {
        Point point = explain_decision(outline, &outline->decisions.items[i]);
        if (point.cognitive && outline->decisions.items[i].function != NO_INDEX &&
            span_holds(wanted, point.line - 1))
            write_hint(json, lines_place(&lines, point.line, UINT32_MAX), point, arena);
    }
    source_close(&source);
}

bool answer_inlay_hints(Server *server, const Json *params, JsonWriter *json) {
    const Document *document = document_named(server, params);
    Position start, end;
    if (!position_read(&start, params, "range.start") || !position_read(&end, params, "range.end"))
        return false;
    json_open_list(json, "result");
    if (document)
        write_hints(json, server, document, (Span){start.line, end.line + 1});
    json_close_list(json);
    return true;
}
