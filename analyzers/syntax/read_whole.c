/* The reader for languages that tree-sitter can parse as they are written. */
#include "analyzers/syntax/command_runs.h"
#include "analyzers/syntax/decisions.h"
#include "analyzers/syntax/definitions.h"
#include "analyzers/syntax/flow.h"
#include "analyzers/syntax/links.h"
#include "analyzers/syntax/parser.h"
#include "base/hash.h"

static TokenKind kind_of(const Outline *outline, const Node *node) {
    if (node->roles & ROLE_LAYOUT)
        return TOKEN_DIRECTIVE;
    if (node->roles & ROLE_LITERAL)
        return TOKEN_LITERAL;
    if (node->roles & ROLE_NAME)
        return TOKEN_NAME;
    if ((node->roles & ROLE_VARIABLE) && outline->text.data[node->span.start] == '$')
        return TOKEN_VARIABLE; /* in PHP, a dot before it joins strings */
    if (node->roles & ROLE_VARIABLE)
        return outline_token_is(outline, outline->tokens.count - 1, '.') ? TOKEN_NAME : TOKEN_VARIABLE;
    return TOKEN_OPERATOR;
}

static void add_token(Outline *outline, const Node *node, Arena *arena) {
    Str text = str_trim(outline_text(outline, node->span));
    if (text.size == 0)
        return;
    uint32_t start = (uint32_t)(text.data - outline->text.data);
    Token token = {.span = {start, start + (uint32_t)text.size},
                   .hash = (uint32_t)(node->roles & ROLE_PROSE ? hash_without_spaces(text) : hash_str(text)),
                   .kind = kind_of(outline, node)};
    array_push(arena, outline->tokens, token);
}

static void add_region(Outline *outline, const Node *node, Arena *arena) {
    if (node->roles & ROLE_DECLARATION)
        array_push(arena, outline->regions, (Region){REGION_DECLARATION, node->span});
    else if (node->roles & ROLE_COLLECTION)
        array_push(arena, outline->regions, (Region){REGION_COLLECTION, node->span});
    else if (node->roles & ROLE_STATEMENT)
        array_push(arena, outline->regions, (Region){REGION_STATEMENT, node->span});
    else if (node->roles & ROLE_INDENTED)
        array_push(arena, outline->regions, (Region){REGION_INDENTED, node->span});
}

static void add_test(Outline *outline, const Syntax *syntax, NodeId node, Arena *arena) {
    Span span = syntax->nodes[node].span;
    if (outline->tests.count && span.start < array_last(outline->tests).end)
        return;
    while (node_has(syntax, node_previous(syntax, node), ROLE_DECORATOR))
        node = node_previous(syntax, node);
    array_push(arena, outline->tests, (Span){syntax->nodes[node].span.start, span.end});
}

static void collect_tokens(Outline *outline, const Syntax *syntax, Arena *arena) {
    for (NodeId id = ROOT_NODE + 1; id < syntax->count;) {
        const Node *node = &syntax->nodes[id];
        bool is_whole =
            node->after == id + 1 || (node->roles & (ROLE_LITERAL | ROLE_DOCSTRING | ROLE_VARIABLE));
        if (node->roles & ROLE_TEST)
            add_test(outline, syntax, id, arena);
        if (node->roles & ROLE_DOCSTRING)
            array_push(arena, outline->comments, node->span);
        else if (is_whole)
            add_token(outline, node, arena);
        else
            add_region(outline, node, arena);
        id = is_whole ? node->after : id + 1;
    }
}

/* What was blanked for the grammar's sake gives no tokens, but its names are still in use. */
static void quote_blanked(Outline *outline, Str respelt, Arena *arena) {
    for (uint32_t start = 0, end = 0; start < respelt.size; start = end + 1) {
        for (end = start; end < respelt.size && respelt.data[end] == ' ' && outline->text.data[end] != ' ';)
            end++;
        if (end > start)
            array_push(arena, outline->quoted_code, (Span){start, end});
    }
}

static size_t error_size(const Syntax *syntax) {
    size_t size = 0;
    for (const Span *error = syntax->errors.items; error != array_end(syntax->errors); error++)
        size += error->end - error->start + 1;
    return size;
}

static bool parse(Syntax *out, Parser *parser, Outline *outline, Arena *arena) {
    if (!parser_run(out, parser, outline->text, arena))
        return false;
    if (!parser->language->respell || !out->errors.count)
        return true;
    Str respelt = parser->language->respell(outline->text, arena);
    Syntax second;
    if (!parser_run(&second, parser, respelt, arena))
        return false;
    if (error_size(&second) <= error_size(out)) {
        quote_blanked(outline, respelt, arena);
        *out = second;
        out->text = outline->text;
    }
    return true;
}

bool language_read_whole(Outline *outline, Parser *parser, Arena *arena) {
    Syntax syntax;
    if (!parse(&syntax, parser, outline, arena))
        return false;
    outline->comments = syntax.comments;
    outline->errors = syntax.errors;
    definitions_collect(outline, &syntax, parser->language, arena);
    decisions_collect(&outline->decisions, &syntax, arena);
    flow_collect(&outline->dead_code, &syntax, arena);
    links_collect(&(Links){outline, &syntax, arena}, parser->language);
    if (parser->language->lowering)
        lowering_apply(parser->language->lowering, outline, &syntax, arena);
    collect_tokens(outline, &syntax, arena);
    command_runs_collect(outline, &syntax, arena);
    return true;
}
