#include "analyzers/languages/c_family/terms.h"

#include "base/hash.h"

Term *c_open(const CParser *parser, TermKind kind, Operator op) {
    return term_new(parser->code, kind, op,
                    c_token(parser->stream, (uint32_t)min_size(parser->at, parser->stream->count - 1))->span);
}

Term *c_close(const CParser *parser, Term *term) {
    uint32_t last = (uint32_t)min_size(parser->at, parser->stream->count) - (parser->at > 0);
    term->span.end = (uint32_t)max_size(term->span.start, c_token(parser->stream, last)->span.end);
    return term;
}

Term *c_take_leaf(CParser *parser, TermKind kind, Operator op) {
    Term *leaf = c_open(parser, kind, op);
    leaf->hash = c_token(parser->stream, parser->at++)->hash;
    if (kind == TERM_LITERAL)
        leaf->hash = (uint32_t)hash_str(term_text(parser->code, leaf));
    return leaf;
}

Term *c_parse_opaque(CParser *parser, uint32_t end) {
    Term *term = c_open(parser, TERM_OPAQUE, OP_NONE);
    term->flags |= TERM_HAS_EFFECT;
    while (parser->at < min_size(end, parser->end)) {
        int kind = c_peek(parser, 0);
        if (kind == C_NAME) {
            term_adopt(term, c_take_leaf(parser, TERM_NAME, OP_NONE), AS_PART);
            continue;
        }
        term->flags |= kind == C_LEAVE || kind == C_GOTO || kind == C_CASE ? TERM_IS_UNCLEAR : 0;
        term->hash = (uint32_t)hash_mix(term->hash, hash_str(c_spelling(parser)));
        parser->at++;
    }
    return c_close(parser, term);
}

Term *c_parse_bracketed(CParser *parser, Term *(*parse)(CParser *)) {
    CParser inner = {parser->code, parser->stream, parser->at + 1, parser->stream->ends[parser->at],
                     parser->depth + 1};
    if (inner.end <= parser->at || inner.end >= parser->end || inner.depth > TERM_DEPTH_LIMIT) {
        parser->has_failed = true;
        return c_parse_opaque(parser, c_skip(parser->stream, parser->at));
    }
    Term *term = parse(&inner);
    bool is_whole = !inner.has_failed && inner.at == inner.end;
    /* Inside an expression, the arms of an #if would read as one. */
    if (!is_whole ||
        c_token(parser->stream, inner.end)->branch != c_token(parser->stream, parser->at)->branch)
        return c_parse_opaque(parser, inner.end + 1);
    parser->at = inner.end + 1;
    return term;
}

static void take_parameters(Term *function, const Code *code, const CStream *stream, const CBody *body) {
    for (uint32_t at = body->parameters + 1; at < body->parameters_end;) {
        CParser parser = {code, stream, at, c_argument_end(stream, at, body->parameters_end)};
        Term *parameter = c_parse_declaration(&parser, true);
        if (!parameter && c_peek(&parser, 0) == C_ELLIPSIS)
            parameter = c_take_leaf(&parser, TERM_SPREAD, OP_NONE);
        if (parameter || !str_is(c_spelling(&parser), "void") || c_peek(&parser, 1))
            term_adopt(function, parameter ? parameter : c_open(&parser, TERM_WORD, OP_NONE), AS_PARAMETER);
        at = parser.end + 1;
    }
}

static Term *lower_function(const Code *code, const CStream *stream, const CBody *body) {
    const OutlineFunction *own = &code->outline->functions.items[body->function];
    Term *function = term_new(code, TERM_FUNCTION, OP_NONE, own->span);
    Span name = {own->name_offset, (uint32_t)min_size(own->name_offset + own->name.size, own->span.end)};
    term_adopt(function, term_leaf(code, TERM_WORD, OP_NONE, name), AS_KEY);
    take_parameters(function, code, stream, body);
    CParser parser = {code, stream, body->begin, body->end};
    if (c_peek(&parser, 0) == '{')
        term_adopt(function, c_parse_block(&parser), AS_BODY);
    function->flags |= body->has_try ? TERM_IS_UNCLEAR : 0;
    return function;
}

/* Only tables of strings matter outside functions, and others can be huge. */
static void lower_tables(const Code *code, const CStream *stream, uint32_t begin, uint32_t end) {
    for (uint32_t at = begin; at + 2 < end; at++) {
        if (stream->kinds[at] != '=' || stream->kinds[at + 1] != '{' || stream->kinds[at + 2] != C_STRING)
            continue;
        CParser parser = {code, stream, at + 1, end};
        term_adopt(code->top, c_parse_assignment(&parser), AS_PART);
        at = parser.at - 1;
    }
}

void c_lower(const Code *code, const CStream *stream, CBodyList bodies) {
    uint32_t done = 0;
    for (const CBody *body = bodies.items; body < array_end(bodies); body++) {
        if (body->start < done)
            continue;
        lower_tables(code, stream, done, body->start);
        term_adopt(code->top, lower_function(code, stream, body), AS_PART);
        done = body->end;
    }
    lower_tables(code, stream, done, stream->count);
}
