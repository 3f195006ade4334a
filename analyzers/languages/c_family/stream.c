#include "analyzers/languages/c_family/stream.h"

/* Looking ahead stops here, which keeps a file of unclosed `<` linear. */
enum { LOOKAHEAD_LIMIT = 512 };

typedef struct {
    uint32_t at;
    uint16_t indent;  /* of the statement that it is part of */
    bool in_function; /* it or a brace below it follows a `)` */
} Opener;

typedef struct {
    CStream *stream;
    Array(Opener) open;
    size_t open_braces;
    bool by_layout, lost_brace;
    Arena *arena;
} Matcher;

static int top_kind(const Matcher *matcher) {
    return matcher->open.count ? matcher->stream->kinds[array_last(matcher->open).at] : C_NONE;
}

static void report(Matcher *matcher, uint32_t at) {
    array_push(matcher->arena, matcher->stream->errors, c_token(matcher->stream, at)->span.start);
    matcher->lost_brace |= c_is_one_of(c_kind(matcher->stream, at), "{}");
}

static void close_top(Matcher *matcher, uint32_t last) {
    matcher->open_braces -= top_kind(matcher) == '{';
    matcher->stream->ends[array_last(matcher->open).at] = last;
    matcher->open.count--;
}

/* Gives up on finding the partner of the innermost open bracket, which ends before `at` at the latest. */
static void abandon_top(Matcher *matcher, uint32_t at) {
    uint32_t opener = array_last(matcher->open).at;
    report(matcher, opener);
    close_top(matcher, matcher->by_layout && top_kind(matcher) == '{' ? at - 1 : opener);
}

static void close_brace(Matcher *matcher, uint32_t at) {
    const CToken *token = c_token(matcher->stream, at);
    bool aligns = matcher->by_layout && token->starts_line;
    while (matcher->open_braces &&
           (top_kind(matcher) != '{' || (aligns && array_last(matcher->open).indent > token->indent)))
        abandon_top(matcher, at);
    if (matcher->open_braces && !(aligns && array_last(matcher->open).indent < token->indent))
        close_top(matcher, at);
    else
        report(matcher, at);
}

/* A declaration at the margin shows that the function before it was never closed. */
static void close_at_margin(Matcher *matcher, uint32_t at) {
    const CToken *token = c_token(matcher->stream, at);
    if (!token->starts_line || token->indent > 0 || token->kind < C_NAME || token->kind > C_TEMPLATE ||
        c_kind(matcher->stream, at + 1) == ':')
        return;
    while (matcher->open.count && array_last(matcher->open).in_function)
        abandon_top(matcher, at);
}

static void open_bracket(Matcher *matcher, uint32_t at, uint16_t indent) {
    bool is_brace = c_kind(matcher->stream, at) == '{';
    int before = c_kind(matcher->stream, at - 1);
    bool in_function = matcher->open.count && array_last(matcher->open).in_function;
    in_function |= is_brace && (before == ')' || before == '(' || before == C_CONST);
    array_push(matcher->arena, matcher->open, (Opener){at, indent, in_function});
    matcher->open_braces += is_brace;
}

static void match_token(Matcher *matcher, uint32_t at, uint16_t indent) {
    int kind = matcher->stream->kinds[at];
    matcher->stream->ends[at] = at;
    if (kind == '{' || kind == '(' || kind == '[')
        open_bracket(matcher, at, indent);
    else if (kind == '}')
        close_brace(matcher, at);
    else if (kind != ')' && kind != ']')
        return;
    else if (top_kind(matcher) == (kind == ')' ? '(' : '['))
        close_top(matcher, at);
    else
        report(matcher, at);
}

/* Returns whether all braces found a partner. */
static bool match_brackets(CStream *stream, bool by_layout, Arena *arena) {
    Matcher matcher = {.stream = stream, .by_layout = by_layout, .arena = arena};
    uint16_t indent = 0;
    stream->errors.count = 0;
    for (uint32_t at = 0; at < stream->count; at++) {
        if (by_layout &&
            (at == 0 || (c_is_one_of(stream->kinds[at - 1], ";{}:") && top_kind(&matcher) != '(')))
            indent = c_token(stream, at)->indent;
        if (by_layout)
            close_at_margin(&matcher, at);
        match_token(&matcher, at, indent);
    }
    while (matcher.open.count)
        abandon_top(&matcher, stream->count);
    return !matcher.lost_brace;
}

CStream c_stream(const CSource *source, IndexList indexes, bool mend, Arena *arena) {
    CStream stream = {.source = source, .indexes = indexes, .count = (uint32_t)indexes.count};
    stream.kinds = arena_take(arena, indexes.count);
    stream.ends = arena_take(arena, indexes.count * sizeof(uint32_t));
    for (uint32_t at = 0; at < stream.count; at++)
        stream.kinds[at] = c_token(&stream, at)->kind;
    if (!match_brackets(&stream, false, arena) && mend)
        match_brackets(&stream, true, arena);
    return stream;
}

/* With `by_spaces`, `a < b` is told from `a<b>` as a reader would. */
static bool opens_angles(const CStream *stream, uint32_t at, bool by_spaces) {
    int before = c_kind(stream, at - 1);
    if (c_kind(stream, at) != '<' || !(c_is_word(before) || before == ']'))
        return false;
    Span span = c_token(stream, at)->span;
    const char *text = stream->source->text.data;
    return !by_spaces || before == C_TEMPLATE || text[span.start - 1] != ' ' || !is_space(text[span.end]);
}

bool c_may_open_arguments(const CStream *stream, uint32_t at) {
    return opens_angles(stream, at, true);
}

/* Braces can be an empty value, as in `T{}`; any others are a body. */
static bool ends_declaration(const CStream *stream, uint32_t at) {
    int kind = c_kind(stream, at), before = c_kind(stream, at - 1);
    return c_is_one_of(kind, ";})") ||
           (kind == '{' && (c_kind(stream, at + 1) != '}' || before == ')' || before == C_CONST));
}

/* The position after the `>` that closes the `<` at `open`, or 0. */
static uint32_t angles_end(const CStream *stream, uint32_t open, bool by_spaces) {
    int depth = 1;
    for (uint32_t at = open + 1, steps = 0;
         at < stream->count && steps < LOOKAHEAD_LIMIT && !ends_declaration(stream, at);
         at = c_skip(stream, at), steps++) {
        depth += opens_angles(stream, at, by_spaces) - (stream->kinds[at] == '>') -
                 2 * (stream->kinds[at] == C_SHIFT_RIGHT);
        if (depth <= 0)
            return at + 1;
    }
    return 0;
}

uint32_t c_skip_angles(const CStream *stream, uint32_t at) {
    if (!stream->source->is_cpp || !opens_angles(stream, at, false))
        return c_skip(stream, at);
    uint32_t end = angles_end(stream, at, false);
    if (!end) /* one of the `<` inside is a comparison */
        end = angles_end(stream, at, true);
    return end ? end : at + 1;
}

uint32_t c_argument_end(const CStream *stream, uint32_t at, uint32_t limit) {
    while (at < limit && !c_is_one_of(c_kind(stream, at), ",)"))
        at = c_skip_angles(stream, at);
    return (uint32_t)min_size(at, limit);
}
