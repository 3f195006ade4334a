#include "report/commands/syntax_tree.h"

#include "base/utf8.h"
#include "model/secrets.h"
#include "report/json_parts.h"
#include "report/terminal.h"

/* Indenting without end would make the output grow with the square of the depth. */
enum { DEEPEST_INDENT = 60, LONGEST_TEXT = 60 };

typedef struct {
    const TreeView *view;
    uint32_t next;  /* the index of the next node to show */
    IndexList open; /* the nodes shown around it */
    ColumnCursor cursor;
    Arena arena, scratch;
} Walk;

typedef struct {
    const AssayNode *node;
    Span lines;
    uint32_t column, depth;
    uint32_t closes;  /* how many nodes end with it, itself included */
    const char *text; /* of a node with no shown child; else NULL */
} Step;

static Span lines_of(const TreeView *view, const AssayNode *node) {
    return (Span){outline_line(view->lines, node->span.start),
                  outline_line(view->lines, node->span.end - (node->span.end > node->span.start))};
}

static bool is_shown(const TreeView *view, const AssayNode *node) {
    Span lines = lines_of(view, node);
    return (node->is_named || node->field || node->is_error || view->has_tokens) &&
           (!view->only_line || (lines.start <= view->only_line && view->only_line <= lines.end));
}

static const char *text_of(Walk *walk, const Step *step) {
    Str text = outline_text(walk->view->lines, (Span){step->node->span.start, step->node->span.end}),
        shown = utf8_prefix(text, LONGEST_TEXT);
    if (secrets_touch(walk->view->secrets, step->lines))
        return WITHHELD_TEXT;
    return arena_printf(&walk->scratch, "%.*s%s", STR_ARG(shown), shown.size < text.size ? "..." : "");
}

static bool take_step(Step *out, Walk *walk) {
    const TreeView *view = walk->view;
    const AssayNode *nodes = view->nodes.items;
    uint32_t own = walk->next;
    if (own >= view->nodes.count)
        return false;
    arena_reset(&walk->scratch);
    *out = (Step){&nodes[own], lines_of(view, &nodes[own]), .depth = (uint32_t)walk->open.count};
    out->column = out->lines.start ? outline_column(view->lines, &walk->cursor, nodes[own].span.start) : 1;
    array_push(&walk->arena, walk->open, own);
    for (walk->next++; walk->next < view->nodes.count && !is_shown(view, &nodes[walk->next]);)
        walk->next = nodes[walk->next].after;
    for (; walk->open.count && nodes[array_last(walk->open)].after <= walk->next; walk->open.count--)
        out->closes++;
    out->text = out->closes ? text_of(walk, out) : NULL;
    return true;
}

/* A keyword or punctuation has no brackets of its own, unless it is missing. */
static Str node_notation(const Step *step, Arena *arena) {
    const AssayNode *node = step->node;
    Buffer text = {.arena = arena};
    bool is_missing = node->is_error && node->span.start == node->span.end,
         has_brackets = node->is_named || is_missing;
    buffer_printf(&text, "%s%s", has_brackets ? "(" : "", is_missing ? "MISSING " : "");
    if (node->is_named)
        buffer_add(&text, str_of(node->kind));
    else
        buffer_printf(
            &text, "\"%s\"",
            str_replace(arena, str_replace(arena, str_of(node->kind), "\\", "\\\\"), "\"", "\\\"").data);
    for (uint32_t i = !has_brackets; i < step->closes; i++)
        buffer_add_byte(&text, ')');
    return buffer_str(&text);
}

static void print_step(Terminal *terminal, const Step *step) {
    const AssayNode *node = step->node;
    bool has_text = step->text && node->is_named;
    terminal_print(terminal, STYLE_CYAN, "%*s%s%s", (int)min_size(step->depth, DEEPEST_INDENT) * 2, "",
                   node->field ? node->field : "", node->field ? ": " : "");
    terminal_print(terminal, node->is_error ? STYLE_RED : STYLE_PLAIN, "%s",
                   node_notation(step, &terminal->arena).data);
    terminal_line(terminal, STYLE_DIM, " ; %u:%u%s%s", step->lines.start, step->column, has_text ? " " : "",
                  has_text ? step->text : "");
}

void report_tree_text(FILE *stream, const TreeView *view, const ReportOptions *options) {
    Terminal terminal = {.stream = stream, .colour = options->colour};
    Walk walk = {view};
    for (Step step; take_step(&step, &walk); arena_reset(&terminal.arena))
        print_step(&terminal, &step);
    arena_free(&walk.arena);
    arena_free(&walk.scratch);
    arena_free(&terminal.arena);
}

void report_tree_json(FILE *stream, const TreeView *view) {
    JsonWriter json = {.stream = stream};
    Walk walk = {view};
    json_open_document(&json);
    json_write_string(&json, "path", view->path);
    json_write_string(&json, "language", view->language);
    json_open_list(&json, "nodes");
    for (Step step; take_step(&step, &walk);) {
        json_open_row(&json, NULL);
        json_write_number(&json, "depth", step.depth);
        json_write_string(&json, "field", step.node->field);
        json_write_string(&json, "kind", step.node->kind);
        json_write_bool(&json, "named", step.node->is_named);
        json_write_bool(&json, "error", step.node->is_error);
        json_write_number(&json, "line", step.lines.start);
        json_write_number(&json, "column", step.column);
        json_write_number(&json, "end_line", step.lines.end);
        json_write_string(&json, "text", step.text);
        json_close_object(&json);
    }
    json_close_list(&json);
    json_close_object(&json);
    arena_free(&walk.arena);
    arena_free(&walk.scratch);
}
