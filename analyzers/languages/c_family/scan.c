/* Splits a stream into declarations and picks out the definitions. Nested ranges go on a work
 * list, so that depth costs no stack. */
#include "analyzers/languages/c_family/scan.h"

#include "analyzers/languages/c_family/annotations.h"
#include "analyzers/languages/c_family/head.h"
#include "analyzers/languages/c_family/idioms.h"
#include "analyzers/languages/c_family/linkage.h"

typedef struct {
    uint32_t begin, end;
    bool is_body;
    bool is_record, is_in_unnamed_namespace;
    uint32_t scope; /* of a named class: its index in the outline, plus one */
} Range;

typedef struct {
    Outline *outline;
    CStream *stream;
    Arena *arena;
    Array(Range) pending;
    Range current;
    CBodyList bodies;
    CHead old_style;         /* `f(a, b) int a;`, which a `{` may yet make a definition */
    uint32_t old_style_left; /* how many more declarations may come before that `{` */
} Scanner;

static Span span_of(const CStream *stream, uint32_t first, uint32_t last) {
    return (Span){c_token(stream, first)->span.start, c_token(stream, last)->span.end};
}

static void add_definition(Scanner *scanner, OutlineFunction function, CBody body) {
    function.span = span_of(scanner->stream, body.start, body.end - 1);
    body.function = (uint32_t)scanner->outline->functions.count;
    array_push(scanner->arena, scanner->outline->functions, function);
    array_push(scanner->arena, scanner->bodies, body);
    array_push(scanner->arena, scanner->pending, (Range){body.begin + 1, body.end, true});
}

static OutlineFunction describe(const CStream *stream, CDeclarator declarator) {
    uint32_t close = stream->ends[declarator.parameters];
    OutlineFunction function = {
        .name = c_text(stream, declarator.name, declarator.is_macro_call ? close : declarator.name_last),
        .name_offset = c_token(stream, declarator.name)->span.start,
        .signature = span_of(stream, declarator.parameters, close),
        .parameters = declarator.is_macro_call ? 0 : c_count_parameters(stream, declarator.parameters),
    };
    if (declarator.qualifier + 1 < declarator.name) {
        Str qualifier = c_text(stream, declarator.qualifier, declarator.name - 2);
        function.qualifier = str_slice(qualifier, 0, str_find(qualifier, "<"));
    }
    return function;
}

static uint32_t add_function(Scanner *scanner, const CHead *head, uint32_t open) {
    const CStream *stream = scanner->stream;
    CBody body = {.start = c_definition_start(stream, head->start, head->declarator.qualifier),
                  .parameters = head->declarator.parameters,
                  .parameters_end = stream->ends[head->declarator.parameters],
                  .begin = open,
                  .end = c_skip(stream, open),
                  .has_try = head->has_try};
    if (head->initializers != NO_INDEX) {
        body.initializers = head->initializers + 1;
        body.initializers_end = open;
    }
    while (head->has_try && c_kind(stream, body.end) == C_CATCH &&
           c_kind(stream, c_skip_call(stream, body.end)) == '{')
        body.end = c_skip(stream, c_skip_call(stream, body.end));
    OutlineFunction function = describe(stream, head->declarator);
    if (!scanner->current.is_record && !scanner->current.is_body)
        function.reach = c_reach(stream, head, open, scanner->current.is_in_unnamed_namespace);
    if (body.end > open + 1)
        add_definition(scanner, function, body);
    return body.end;
}

static void add_scope(Scanner *scanner, const CHead *head, uint32_t open) {
    const CStream *stream = scanner->stream;
    uint32_t close = stream->ends[open], name = head->scope_name, first = name;
    int word = c_kind(stream, head->scope_word);
    Range inside = {open + 1, close + 1, .is_record = word == C_RECORD};
    inside.is_in_unnamed_namespace =
        word == C_NAMESPACE && (name == NO_INDEX || scanner->current.is_in_unnamed_namespace);
    while (name != NO_INDEX && c_kind(stream, first - 1) == C_SCOPE && c_kind(stream, first - 2) == C_NAME)
        first -= 2;
    if (name != NO_INDEX) {
        array_push(scanner->arena, scanner->outline->scopes,
                   (Scope){c_text(stream, first, name), span_of(stream, first, close),
                           c_token(stream, name)->span.start,
                           .is_class = inside.is_record && stream->source->is_cpp,
                           .is_part = name + 1 < open && str_contains(c_text(stream, name + 1, open), ":")});
        inside.scope = inside.is_record ? (uint32_t)scanner->outline->scopes.count : 0;
    }
    array_push(scanner->arena, scanner->pending, inside);
}

static void add_lambda(Scanner *scanner, uint32_t at, uint32_t open) {
    const CStream *stream = scanner->stream;
    uint32_t name = c_kind(stream, at - 1) == '=' ? c_assigned_name(stream, at - 1) : NO_INDEX;
    bool is_bound = name != NO_INDEX;
    OutlineFunction function = {.name = is_bound ? c_text(stream, name, name) : str_of(ANONYMOUS),
                                .name_offset = c_token(stream, is_bound ? name : at)->span.start,
                                .is_lambda = true};
    CBody body = {.start = at, .begin = open, .end = c_skip(stream, open)};
    uint32_t parameters = c_skip(stream, at);
    while (parameters < open && c_kind(stream, parameters) != '(')
        parameters++;
    if (parameters < open) {
        body.parameters = parameters;
        body.parameters_end = stream->ends[parameters];
        function.signature = span_of(stream, parameters, body.parameters_end);
        function.parameters = c_count_parameters(stream, parameters);
    }
    add_definition(scanner, function, body);
}

static void find_lambdas(Scanner *scanner, uint32_t begin, uint32_t end) {
    for (uint32_t at = begin; at < end && scanner->stream->source->is_cpp; at++) {
        uint32_t open = c_lambda_body(scanner->stream, at);
        if (open) {
            add_lambda(scanner, at, open);
            at = scanner->stream->ends[open];
        }
    }
}

/* The `(` of the first `name(a, b)` in the range that has only names inside and a word after it. */
static uint32_t old_style_parameters(const CStream *stream, uint32_t begin, uint32_t end) {
    for (uint32_t open = begin + 1; open < end; open = c_skip(stream, open)) {
        if (c_kind(stream, open) != '(' || c_kind(stream, open - 1) != C_NAME ||
            c_is_macro_like(stream, open + 1))
            continue;
        uint32_t name = open + 1;
        while (c_kind(stream, name) == C_NAME && c_kind(stream, name + 1) == ',')
            name += 2;
        if (c_kind(stream, name) == C_NAME && c_kind(stream, name + 1) == ')' &&
            c_is_word(c_kind(stream, name + 2)))
            return open;
    }
    return 0;
}

static void finish_declaration(Scanner *scanner, const CHead *head, uint32_t end) {
    uint32_t open = old_style_parameters(scanner->stream, head->start, end);
    find_lambdas(scanner, head->start, end);
    if (scanner->current.scope && head->has_declarator && !head->has_value && !head->is_typedef)
        scanner->outline->scopes.items[scanner->current.scope - 1].is_part = true;
    if (open) {
        scanner->old_style = c_head_start(head->start);
        scanner->old_style.declarator =
            (CDeclarator){.qualifier = open - 1, .name = open - 1, .name_last = open - 1, .parameters = open};
        scanner->old_style_left = c_count_parameters(scanner->stream, open);
    } else if (scanner->old_style_left) {
        scanner->old_style_left--;
    }
}

/* Braces that hold a value, so that the declaration goes on after them. */
static bool opens_value(const CHead *head, const CStream *stream, uint32_t open) {
    int before = c_kind(stream, open - 1);
    if (head->has_value || c_kind(stream, open + 1) == '.')
        return true;
    if (head->initializers != NO_INDEX)
        return c_ends_name(before);
    bool ends_declaration = c_is_one_of(c_kind(stream, c_skip(stream, open)), ";,");
    if (head->has_declarator)
        return ends_declaration && c_head_is_variable(head, stream, open);
    return ends_declaration && head->scope_word == NO_INDEX && before != C_STRING && open > head->start;
}

/* Returns the position after the block. */
static uint32_t read_block(Scanner *scanner, const CHead *head, uint32_t open) {
    bool is_old_style = open == head->start && scanner->old_style_left > 0;
    scanner->old_style_left = 0;
    if (is_old_style)
        return add_function(scanner, &scanner->old_style, open);
    if (head->has_declarator && !head->is_typedef)
        return add_function(scanner, head, open);
    add_scope(scanner, head, open);
    return c_skip(scanner->stream, open);
}

static void scan_declarations(Scanner *scanner, Range range) {
    CStream *stream = scanner->stream;
    CHead head = c_head_start(range.begin);
    for (uint32_t at = range.begin; at < range.end;) {
        int kind = c_kind(stream, at);
        if (kind == ';' || kind == '}') {
            finish_declaration(scanner, &head, at);
            head = c_head_start(++at);
        } else if (kind != '{') {
            if (kind >= C_IF && kind <= C_GOTO)
                array_push(scanner->arena, stream->errors, c_token(stream, at)->span.start);
            at = c_head_read(&head, stream, at);
        } else if (opens_value(&head, stream, at)) {
            at = c_skip(stream, at);
        } else {
            at = read_block(scanner, &head, at);
            head = c_head_start(at);
        }
    }
}

/* Finds the local classes and nested functions of a body. */
static void scan_body(Scanner *scanner, Range range) {
    const CStream *stream = scanner->stream;
    for (uint32_t at = range.begin; at < range.end; at++) {
        uint32_t open = c_inner_definition(stream, at);
        if (!open)
            continue;
        CHead head = c_head_start(at);
        while (at < open)
            at = c_head_read(&head, stream, at);
        at = read_block(scanner, &head, open) - 1;
    }
}

CBodyList c_scan(Outline *outline, CStream *stream, Arena *arena) {
    Scanner scanner = {.outline = outline, .stream = stream, .arena = arena};
    array_push(arena, scanner.pending, (Range){0, stream->count, false});
    while (scanner.pending.count) {
        Range range = scanner.current = scanner.pending.items[--scanner.pending.count];
        scanner.old_style_left = 0;
        if (range.is_body)
            scan_body(&scanner, range);
        else
            scan_declarations(&scanner, range);
    }
    return scanner.bodies;
}
