#include "analyzers/languages/c_family/idioms.h"
#include "analyzers/languages/c_family/terms.h"

/* NOLINTBEGIN(misc-no-recursion): `depth` bounds it. */

static Term *parse_statement(CParser *parser);

static uint32_t branch_at(const CParser *parser, uint32_t at) {
    return c_token(parser->stream, at)->branch;
}

static Term *parse_clause(CParser *parser) {
    Term *declaration = c_parse_declaration(parser, false);
    return declaration ? declaration : c_parse_expression(parser);
}

static Term *parse_condition(CParser *parser) {
    if (c_peek(parser, 0) == '(')
        return c_parse_bracketed(parser, c_parse_expression);
    Term *term = c_parse_opaque(parser, c_skip_call(parser->stream, parser->at));
    term->flags |= TERM_IS_UNCLEAR;
    return term;
}

/* Takes the statement from `start` on for no more than its names. */
static Term *reread_as_opaque(CParser *parser, uint32_t start) {
    uint32_t end = c_skip(parser->stream, start);
    while (end < parser->end && c_kind(parser->stream, end - 1) != ';' && c_kind(parser->stream, end) < C_IF)
        end = c_skip(parser->stream, end);
    parser->at = start;
    return c_parse_opaque(parser, end);
}

static Term *end_statement(CParser *parser, Term *term, uint32_t start) {
    bool is_whole = !parser->has_failed && c_accept(parser, ';') &&
                    branch_at(parser, parser->at - 1) == branch_at(parser, start);
    parser->has_failed = false;
    return is_whole ? c_close(parser, term) : reread_as_opaque(parser, start);
}

static Term *parse_simple(CParser *parser) {
    uint32_t start = parser->at;
    Term *term = c_parse_declaration(parser, false);
    if (!term) {
        term = c_open(parser, TERM_STATEMENT, OP_NONE);
        if (c_peek(parser, 0) != ';')
            term_adopt(term, c_parse_expression(parser), AS_PART);
    }
    return end_statement(parser, term, start);
}

static Term *parse_jump(CParser *parser) {
    uint32_t start = parser->at;
    Str word = c_spelling(parser);
    TermKind kind = str_is(word, "break")      ? TERM_BREAK
                    : str_is(word, "continue") ? TERM_CONTINUE
                                               : TERM_RETURN;
    Term *term = c_open(parser,
                        word.data[0] == 'g'   ? TERM_GOTO
                        : word.data[0] == 't' ? TERM_THROW
                                              : kind,
                        OP_NONE);
    parser->at++;
    if (term->kind == TERM_GOTO && c_peek(parser, 0) == C_NAME)
        term_adopt(term, c_take_leaf(parser, TERM_WORD, OP_NONE), AS_FIELD);
    else if (term->kind == TERM_GOTO)
        parser->has_failed = true;
    else if (c_peek(parser, 0) != ';')
        term_adopt(term, c_parse_expression(parser), AS_PART);
    return end_statement(parser, term, start);
}

/* A statement that starts in another arm of an #if than its owner may not be the one that is compiled. */
static void take_body(CParser *parser, Term *owner, TermSlot slot, uint32_t branch) {
    owner->flags |= parser->at < parser->end && branch_at(parser, parser->at) != branch ? TERM_IS_UNCLEAR : 0;
    term_adopt(owner, parse_statement(parser), slot);
}

static Term *parse_if(CParser *parser) {
    uint32_t branch = branch_at(parser, parser->at);
    Term *term = c_open(parser, TERM_IF, OP_NONE);
    parser->at++;
    term_adopt(term, parse_condition(parser), AS_CONDITION);
    take_body(parser, term, AS_BODY, branch);
    if (c_accept(parser, C_ELSE))
        take_body(parser, term, AS_ELSE, branch);
    return c_close(parser, term);
}

static Term *parse_for_head(CParser *parser) {
    Term *loop = c_open(parser, TERM_LOOP, OP_NONE);
    if (c_peek(parser, 0) != ';')
        term_adopt(loop, parse_clause(parser), AS_INIT);
    if (c_accept(parser, ':')) {
        term_adopt(loop, c_parse_expression(parser), AS_VALUE);
        for (Term *name = term_first(loop)->first; name; name = name->next)
            name->flags &= ~TERM_IS_SCALAR;
        return loop;
    }
    if (c_accept(parser, ';') && c_peek(parser, 0) != ';')
        term_adopt(loop, c_parse_expression(parser), AS_CONDITION);
    if (c_accept(parser, ';') && c_peek(parser, 0) != C_NONE)
        term_adopt(loop, c_parse_expression(parser), AS_STEP);
    return loop;
}

static Term *parse_loop(CParser *parser) {
    uint32_t branch = branch_at(parser, parser->at);
    Term *loop = c_open(parser, TERM_LOOP, OP_NONE);
    bool is_for = str_is(c_spelling(parser), "for") && c_peek(parser, 1) == '(';
    parser->at++;
    Term *head = is_for ? c_parse_bracketed(parser, parse_for_head) : parse_condition(parser);
    if (head->kind == TERM_LOOP) {
        head->span.start = loop->span.start;
        loop = head;
    } else {
        term_adopt(loop, head, AS_CONDITION);
    }
    take_body(parser, loop, AS_BODY, branch);
    return c_close(parser, loop);
}

static Term *parse_do(CParser *parser) {
    Term *loop = c_open(parser, TERM_LOOP, OP_NONE);
    parser->at++;
    term_adopt(loop, parse_statement(parser), AS_BODY);
    loop->flags |= c_accept(parser, C_LOOP) ? TERM_TESTS_LAST : TERM_IS_UNCLEAR;
    term_adopt(loop, parse_condition(parser), AS_CONDITION);
    c_accept(parser, ';');
    return c_close(parser, loop);
}

static Term *parse_switch(CParser *parser) {
    Term *term = c_open(parser, TERM_SWITCH, OP_NONE);
    parser->at++;
    term_adopt(term, parse_condition(parser), AS_VALUE);
    Term *body = parse_statement(parser);
    term->flags |= body->kind == TERM_BLOCK ? 0 : TERM_IS_UNCLEAR;
    for (Term *child = body->first, *next = NULL; child; child = next) {
        next = child->next;
        child->next = NULL;
        term_adopt(term, child, AS_PART);
    }
    return c_close(parser, term);
}

static Term *parse_case(CParser *parser) {
    Term *term = c_open(parser, TERM_CASE, OP_NONE);
    CParser value = {parser->code, parser->stream, parser->at + 1, parser->at + 1, parser->depth};
    while (value.end < parser->end && c_kind(parser->stream, value.end) != ':')
        value.end = c_skip(parser->stream, value.end);
    value.end = (uint32_t)min_size(value.end, parser->end);
    if (c_peek(parser, 0) == C_CASE && value.at < value.end) {
        Term *parsed = c_parse_expression(&value);
        bool is_whole = value.at == value.end && !value.has_failed;
        value.at = parser->at + 1;
        term_adopt(term, is_whole ? parsed : c_parse_opaque(&value, value.end), AS_VALUE);
    }
    parser->at = (uint32_t)min_size(value.end + 1, parser->end);
    return c_close(parser, term);
}

static Term *parse_try(CParser *parser) {
    Term *term = c_open(parser, TERM_TRY, OP_NONE);
    parser->at++;
    term_adopt(term, parse_statement(parser), AS_BODY);
    while (c_peek(parser, 0) == C_CATCH) {
        Term *handler = c_open(parser, TERM_CATCH, OP_NONE);
        term_adopt(handler, c_parse_opaque(parser, c_skip_call(parser->stream, parser->at)), AS_PART);
        term_adopt(handler, parse_statement(parser), AS_BODY);
        term_adopt(term, c_close(parser, handler), AS_PART);
    }
    return c_close(parser, term);
}

static Term *parse_named(CParser *parser) {
    if (c_peek(parser, 1) == ':') {
        Term *label = c_open(parser, TERM_LABEL, OP_NONE);
        term_adopt(label, c_take_leaf(parser, TERM_WORD, OP_NONE), AS_FIELD);
        parser->at++;
        return label;
    }
    CMacroUse use = c_macro_use(parser->stream, parser->at);
    if (use == MACRO_NONE)
        return parse_simple(parser);
    uint32_t branch = branch_at(parser, parser->at);
    Term *macro = c_parse_opaque(parser, c_skip_call(parser->stream, parser->at));
    if (use == MACRO_STATEMENT)
        return macro;
    Term *loop = term_new(parser->code, TERM_LOOP, OP_NONE, macro->span);
    term_adopt(loop, macro, AS_CONDITION);
    take_body(parser, loop, AS_BODY, branch);
    return c_close(parser, loop);
}

static Term *parse_statement(CParser *parser) {
    static Term *(*const by_kind[C_LEAVE + 1])(CParser *) = {
        ['{'] = c_parse_block, [C_NAME] = parse_named,    [C_IF] = parse_if,     [C_LOOP] = parse_loop,
        [C_DO] = parse_do,     [C_SWITCH] = parse_switch, [C_CASE] = parse_case, [C_DEFAULT] = parse_case,
        [C_GOTO] = parse_jump, [C_LEAVE] = parse_jump,    [C_TRY] = parse_try};
    int kind = c_peek(parser, 0);
    if (kind == C_NONE || kind == C_ELSE || parser->depth > TERM_DEPTH_LIMIT) {
        Term *rest = c_parse_opaque(parser, parser->end);
        rest->flags |= TERM_IS_UNCLEAR;
        return rest;
    }
    parser->depth++;
    parser->has_failed = false;
    Term *term = by_kind[kind] ? by_kind[kind](parser) : parse_simple(parser);
    parser->at = (uint32_t)min_size(parser->at, parser->end);
    parser->depth--;
    return term;
}

static bool goes_on_in(const CParser *parser, uint32_t branch) {
    return parser->at < parser->end && branch_at(parser, parser->at) == branch &&
           c_peek(parser, 0) != C_CASE && c_peek(parser, 0) != C_DEFAULT;
}

static Term *parse_listed_statement(CParser *parser, uint32_t home) {
    uint32_t branch = branch_at(parser, parser->at);
    if (branch == home || !goes_on_in(parser, branch))
        return parse_statement(parser);
    Term *maybe = c_open(parser, TERM_MAYBE, OP_NONE);
    while (goes_on_in(parser, branch))
        term_adopt(maybe, parse_statement(parser), AS_PART);
    return c_close(parser, maybe);
}

/* The statements after a `case` become its children. */
Term *c_parse_block(CParser *parser) {
    Term *block = c_open(parser, TERM_BLOCK, OP_NONE), *open_case = NULL;
    uint32_t home = branch_at(parser, parser->at);
    CParser inner = {parser->code, parser->stream, parser->at + 1,
                     (uint32_t)min_size(parser->stream->ends[parser->at], parser->end), parser->depth};
    while (inner.at < inner.end) {
        Term *statement = parse_listed_statement(&inner, home);
        if (open_case && statement->kind == TERM_CASE)
            term_adopt(block, open_case, AS_PART);
        if (statement->kind == TERM_CASE)
            open_case = statement;
        else
            term_adopt(open_case ? c_close(&inner, open_case) : block, statement, AS_PART);
    }
    if (open_case)
        term_adopt(block, open_case, AS_PART);
    parser->at = (uint32_t)min_size(max_size(inner.end, parser->at) + 1, parser->end);
    return c_close(parser, block);
}

/* NOLINTEND(misc-no-recursion) */
