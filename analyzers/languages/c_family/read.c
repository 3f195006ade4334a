#include "analyzers/languages/c_family/body.h"
#include "analyzers/languages/c_family/c_family.h"
#include "analyzers/languages/c_family/idioms.h"
#include "analyzers/languages/c_family/linkage.h"
#include "analyzers/languages/c_family/terms.h"

typedef struct {
    CSource source;
    CBodyReader bodies;
    bool *in_function, *starts_function; /* for each token; a function inside another starts none */
} Reader;

static bool is_member_or_type(int before, int next) {
    return before == '.' || before == C_ARROW || before == C_SCOPE || before == C_RECORD ||
           before == C_ENUM || next == C_NAME || next == C_SCOPE;
}

static TokenKind kind_of(const CSource *source, size_t index) {
    int kind = c_source_kind(source, index), before = c_source_kind(source, index - 1),
        next = c_source_kind(source, index + 1);
    if (kind != C_NAME)
        return kind == C_NUMBER || kind == C_STRING ? TOKEN_LITERAL : TOKEN_OPERATOR;
    return is_member_or_type(before, next) ? TOKEN_NAME : TOKEN_VARIABLE;
}

static void add_tokens(Outline *outline, const CSource *source, Arena *arena) {
    const SpanList *directives = &source->directives;
    size_t count = source->tokens.count + directives->count;
    outline->tokens.items = arena_take(arena, count * sizeof(Token));
    outline->tokens.count = outline->tokens.capacity = count;
    for (size_t token = 0, directive = 0; token + directive < count;) {
        Token *out = &outline->tokens.items[token + directive];
        if (token == source->tokens.count ||
            (directive < directives->count &&
             directives->items[directive].start < source->tokens.items[token].span.start)) {
            *out = (Token){.span = directives->items[directive++], .kind = TOKEN_DIRECTIVE};
        } else {
            *out = (Token){.span = source->tokens.items[token].span,
                           .hash = source->tokens.items[token].hash,
                           .kind = kind_of(source, token)};
            token++;
        }
    }
}

static void add_region(const Reader *reader, RegionKind kind, const CToken *first, const CToken *last) {
    array_push(reader->bodies.arena, reader->bodies.outline->regions,
               (Region){kind, {first->span.start, last->span.end}});
}

/* The last token of the simple statement at `at`, or 0. */
static uint32_t statement_end(const CStream *stream, uint32_t at) {
    if (c_kind(stream, at) != C_NAME || !c_is_one_of(c_kind(stream, at - 1), ";{})"))
        return 0;
    if (c_macro_use(stream, at) == MACRO_STATEMENT)
        return c_skip_call(stream, at) - 1;
    if (c_kind(stream, at - 1) == ')')
        return 0;
    while (at < stream->count && stream->kinds[at] < C_IF && !c_is_one_of(stream->kinds[at], ";{}"))
        at = c_skip(stream, at);
    return c_kind(stream, at) == ';' ? at : 0;
}

static void add_inner_regions(const Reader *reader, const CStream *stream) {
    for (uint32_t at = 0; at < stream->count; at++) {
        if (!reader->in_function[stream->indexes.items[at]])
            continue;
        uint32_t end = statement_end(stream, at);
        int before = c_kind(stream, at - 1);
        if (end)
            add_region(reader, REGION_STATEMENT, c_token(stream, at), c_token(stream, end));
        else if (stream->kinds[at] == '{' && (c_is_one_of(before, "=,") || before == C_LEAVE))
            add_region(reader, REGION_COLLECTION, c_token(stream, at), c_token(stream, stream->ends[at]));
    }
}

/* All that lies outside functions only declares. */
static void add_declaration_regions(const Reader *reader) {
    const CToken *tokens = reader->source.tokens.items;
    for (size_t begin = 0, end = 0; begin < reader->source.tokens.count; begin = end + 1) {
        for (end = begin; end < reader->source.tokens.count && !reader->in_function[end];)
            end++;
        if (end > begin)
            add_region(reader, REGION_DECLARATION, &tokens[begin], &tokens[end - 1]);
    }
}

static void add_stream_errors(Outline *outline, const CStream *stream, Arena *arena) {
    outline_add_errors(outline, stream->errors, arena);
    for (uint32_t at = 0; at < stream->count; at++)
        if (c_is_misplaced(stream, at) &&
            !stream->source->branches.items[c_token(stream, at)->branch].is_disabled)
            outline_add_error(outline, c_token(stream, at)->span, arena);
}

static void mark_function(const Reader *reader, uint32_t first_token, uint32_t end_offset) {
    const CSource *source = &reader->source;
    if (reader->in_function[first_token])
        return;
    reader->starts_function[first_token] = true;
    for (size_t i = first_token; i < source->tokens.count && source->tokens.items[i].span.end <= end_offset;
         i++)
        reader->in_function[i] = true;
}

/* An alternative is read for the definitions that it holds whole, and its loose ends are no errors. */
static bool read_reading(const Reader *reader, IndexList tokens, bool is_primary) {
    Outline *outline = reader->bodies.outline;
    CStream stream = c_stream(&reader->source, tokens, is_primary, reader->bodies.arena);
    CBodyList bodies = c_scan(outline, &stream, reader->bodies.arena);
    if (is_primary)
        add_stream_errors(outline, &stream, reader->bodies.arena);
    for (size_t i = 0; i < bodies.count; i++) {
        const CBody *body = &bodies.items[i];
        if (!c_read_body(&reader->bodies, &stream, body))
            return false;
        mark_function(reader, tokens.items[body->start], outline->functions.items[body->function].span.end);
    }
    add_inner_regions(reader, &stream);
    if (is_primary && outline->code)
        c_lower(outline->code, &stream, bodies);
    return true;
}

/* Whether a function was already under way when this branch's `#if` began. */
static bool interrupts_function(const Reader *reader, const CBranch *branch) {
    uint32_t begin = reader->source.branches.items[branch->first].begin;
    return reader->in_function[begin] && !reader->starts_function[begin] &&
           reader->in_function[branch->begin];
}

static bool read_readings(const Reader *reader) {
    const CSource *source = &reader->source;
    IndexList *readings = arena_new(reader->bodies.arena, IndexList, source->branches.count);
    for (uint32_t i = 0; i < source->tokens.count; i++) {
        IndexList *reading = &readings[source->branches.items[source->tokens.items[i].branch].reading];
        array_push(reader->bodies.arena, *reading, i);
    }
    for (size_t i = 0; i < source->branches.count; i++)
        if (readings[i].count && !interrupts_function(reader, &source->branches.items[i]) &&
            !read_reading(reader, readings[i], i == 0))
            return false;
    return true;
}

static Code *start_code(const Outline *outline, bool is_cpp, Arena *arena) {
    unsigned dialect = DIALECT_HAS_SCOPES | DIALECT_DECLARES_IN_ORDER | DIALECT_FALLS_THROUGH |
                       DIALECT_HAS_MACROS | DIALECT_OWNS_RESOURCES;
    Code code = {outline, dialect | (is_cpp ? DIALECT_OVERLOADS_OPERATORS : 0), NULL, arena};
    code.top = term_new(&code, TERM_GROUP, OP_NONE, (Span){0, (uint32_t)outline->text.size});
    return outline->text.size > CODE_SIZE_LIMIT ? NULL : arena_copy(arena, &code, sizeof code);
}

static bool read_dialect(Outline *outline, Parser *parser, bool is_cpp, Arena *arena) {
    Arena scratch = {0};
    Reader reader = {.bodies = {outline, parser, arena, &scratch}};
    c_lex(&reader.source, outline->text, is_cpp, arena);
    c_choose_branches(&reader.source, arena);
    outline->code = start_code(outline, is_cpp, arena);
    reader.in_function = arena_new(arena, bool, reader.source.tokens.count);
    reader.starts_function = arena_new(arena, bool, reader.source.tokens.count);
    bool ok = read_readings(&reader);
    arena_free(&scratch);
    outline->comments = reader.source.comments;
    outline_add_errors(outline, reader.source.errors, arena);
    /* A comment that never ends takes the rest of the file. */
    for (size_t i = 0; outline->comments.count && i < outline->errors.count; i++)
        if (outline->errors.items[i].start == array_last(outline->comments).start)
            outline->errors.items[i] = array_last(outline->comments);
    c_read_includes(outline, &reader.source, arena);
    add_declaration_regions(&reader);
    add_tokens(outline, &reader.source, arena);
    return ok;
}

bool c_read(Outline *outline, Parser *parser, Arena *arena) {
    return read_dialect(outline, parser, false, arena);
}

bool cpp_read(Outline *outline, Parser *parser, Arena *arena) {
    return read_dialect(outline, parser, true, arena);
}
