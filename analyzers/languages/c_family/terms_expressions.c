/* A precedence parser. */
#include "analyzers/languages/c_family/idioms.h"
#include "analyzers/languages/c_family/terms.h"
#include "base/hash.h"

/* NOLINTBEGIN(misc-no-recursion): `depth` bounds it. */

static Term *parse_unary(CParser *parser);

static Term *wrap(const CParser *parser, TermKind kind, Operator op, Term *first, TermSlot slot) {
    Term *term = term_new(parser->code, kind, op, first->span);
    term->span.start -=
        (first->flags & TERM_IS_BRACKETED) && parser->code->outline->text.data[term->span.start - 1] == '(';
    term_adopt(term, first, slot);
    return term;
}

static Term *give_up(CParser *parser) {
    parser->has_failed = true;
    return c_parse_opaque(parser, parser->end);
}

/* An argument of a macro may be a type or anything else, which spoils only itself. */
static void take_items(CParser *parser, Term *list, TermSlot slot) {
    uint32_t close = parser->stream->ends[parser->at];
    if (close <= parser->at || close >= parser->end) {
        term_adopt(list, give_up(parser), slot);
        return;
    }
    for (uint32_t at = parser->at + 1, branch = c_token(parser->stream, parser->at)->branch; at < close;) {
        CParser item = {parser->code, parser->stream, at, close, parser->depth + 1};
        Term *term = c_parse_assignment(&item);
        if (item.has_failed || (item.at < close && c_peek(&item, 0) != ',')) {
            item.at = at;
            term = c_parse_opaque(&item, c_argument_end(parser->stream, at, close));
        }
        parser->has_failed |= slot == AS_ARGUMENT && c_token(parser->stream, at)->branch != branch;
        term_adopt(list, term, slot);
        at = item.at + 1;
    }
    parser->at = close + 1;
}

static Term *parse_strings(CParser *parser) {
    Term *first = c_take_leaf(parser, c_peek(parser, 0) == C_STRING ? TERM_LITERAL : TERM_WORD, OP_STRING);
    if (c_peek(parser, 0) != C_STRING && c_peek(parser, 0) != C_NAME)
        return first;
    Term *joined = wrap(parser, TERM_JOINED, OP_NONE, first, AS_PART);
    while (c_peek(parser, 0) == C_STRING || (c_peek(parser, 0) == C_NAME && c_peek(parser, 1) != '('))
        term_adopt(joined,
                   c_take_leaf(parser, c_peek(parser, 0) == C_STRING ? TERM_LITERAL : TERM_WORD, OP_STRING),
                   AS_PART);
    return c_close(parser, joined);
}

static Term *parse_constant(CParser *parser) {
    char first = c_spelling(parser).data[0];
    Operator op = first == 'N' || first == 'n' ? OP_NULL
                  : first == 't'               ? OP_TRUE
                  : first == 'f'               ? OP_FALSE
                                               : OP_NUMBER;
    return c_take_leaf(parser, TERM_LITERAL, op);
}

static Term *parse_primary(CParser *parser) {
    int kind = c_peek(parser, 0);
    if (kind == C_STRING || (kind == C_NAME && c_peek(parser, 1) == C_STRING))
        return parse_strings(parser);
    if (kind == C_NAME || (kind == C_KEYWORD && str_is(c_spelling(parser), "this")))
        return c_take_leaf(parser, TERM_NAME, OP_NONE);
    if (kind == C_NUMBER)
        return parse_constant(parser);
    if (kind != '(')
        return give_up(parser);
    Term *inner = c_parse_bracketed(parser, c_parse_expression);
    inner->flags |= TERM_IS_BRACKETED;
    return inner;
}

static Term *parse_member(CParser *parser, Term *object) {
    int kind = c_peek(parser, 0);
    Term *member = wrap(parser, TERM_MEMBER,
                        kind == C_ARROW   ? OP_ARROW
                        : kind == C_SCOPE ? OP_OTHER
                                          : OP_NONE,
                        object, AS_OBJECT);
    parser->at++;
    term_adopt(member,
               c_peek(parser, 0) == C_NAME ? c_take_leaf(parser, TERM_WORD, OP_NONE) : give_up(parser),
               AS_FIELD);
    return member;
}

static bool skips_template_arguments(CParser *parser, Term *term) {
    if (!parser->stream->source->is_cpp || c_peek(parser, 0) != '<' ||
        !c_may_open_arguments(parser->stream, parser->at))
        return false;
    uint32_t after = c_skip_angles(parser->stream, parser->at);
    if (after <= parser->at + 1 || after > parser->end)
        return false;
    term->hash = (uint32_t)hash_mix(term->hash, hash_str(c_text(parser->stream, parser->at, after - 1)));
    parser->at = after;
    return true;
}

/* NULL if nothing follows the term. */
static Term *parse_suffix(CParser *parser, Term *term) {
    Term *outer = NULL;
    int kind = c_peek(parser, 0);
    if (kind == '.' || kind == C_ARROW || kind == C_SCOPE)
        return parse_member(parser, term);
    if (kind == '(')
        take_items(parser, outer = wrap(parser, TERM_CALL, OP_NONE, term, AS_CALLEE), AS_ARGUMENT);
    else if (kind == '[')
        take_items(parser, outer = wrap(parser, TERM_INDEX, OP_NONE, term, AS_OBJECT), AS_VALUE);
    else if (kind == C_STEP)
        outer = wrap(parser, TERM_UNARY, OP_STEP, term, AS_PART);
    else if (skips_template_arguments(parser, term))
        return term;
    if (outer && kind == C_STEP) {
        outer->hash += (uint32_t)c_spelling(parser).data[0] << 8;
        parser->at++;
    }
    return outer;
}

static bool starts_operand(const CStream *stream, uint32_t at) {
    int kind = c_kind(stream, at);
    return kind == C_NAME || kind == C_NUMBER || kind == C_STRING || kind == C_KEYWORD ||
           c_is_one_of(kind, "(~!{") ||
           (c_is_one_of(kind, "&*-") &&
            c_token(stream, at)->span.end == c_token(stream, at + 1)->span.start &&
            (c_token(stream, at - 1)->span.end == c_token(stream, at)->span.start || c_leans(stream, at)));
}

static bool starts_cast(const CParser *parser) {
    uint32_t close = parser->stream->ends[parser->at];
    int first = c_peek(parser, 1);
    if (close <= parser->at || close + 2 > parser->end)
        return false;
    if ((first >= C_TYPE && first <= C_ENUM) || first == C_TYPEOF ||
        c_is_one_of(c_kind(parser->stream, close - 1), "*&"))
        return true;
    return first == C_NAME && (close == parser->at + 2 || c_is_word(c_peek(parser, 2))) &&
           starts_operand(parser->stream, close + 1);
}

static Term *parse_cast(CParser *parser) {
    Term *cast = c_open(parser, TERM_UNARY, OP_CAST);
    uint32_t close = parser->stream->ends[parser->at];
    cast->hash = (uint32_t)hash_str(c_text(parser->stream, parser->at, close));
    parser->at = close + 1;
    term_adopt(cast, c_peek(parser, 0) == '{' ? c_parse_assignment(parser) : parse_unary(parser), AS_PART);
    return c_close(parser, cast);
}

/* OP_NONE if the token is no prefix. */
static Operator prefix_here(const CParser *parser) {
    int kind = c_peek(parser, 0);
    if (kind == C_KEYWORD)
        return str_is(c_spelling(parser), "sizeof")   ? OP_TYPEOF
               : str_is(c_spelling(parser), "delete") ? OP_DELETE
                                                      : OP_NONE;
    return kind == C_STEP || c_is_one_of(kind, "!~-+*&") ? operator_spelt(c_spelling(parser)) : OP_NONE;
}

static Term *parse_prefixed(CParser *parser, Operator op) {
    Term *term = c_open(parser, TERM_UNARY, op);
    term->hash += (uint32_t)c_spelling(parser).data[0] << 16;
    parser->at++;
    if (op == OP_DELETE && c_peek(parser, 0) == '[')
        parser->at = c_skip(parser->stream, parser->at);
    term_adopt(term,
               op == OP_TYPEOF && c_peek(parser, 0) == '(' ? parse_primary(parser) : parse_unary(parser),
               AS_PART);
    /* The type in `sizeof(int)` is opaque, and does nothing. */
    term->flags &= op == OP_TYPEOF ? ~TERM_HAS_EFFECT : ~0;
    return c_close(parser, term);
}

static Term *parse_unary(CParser *parser) {
    if (parser->depth > TERM_DEPTH_LIMIT)
        return give_up(parser);
    parser->depth++;
    Operator op = prefix_here(parser);
    bool is_cast = c_peek(parser, 0) == '(' && starts_cast(parser);
    Term *term = op ? parse_prefixed(parser, op) : is_cast ? parse_cast(parser) : parse_primary(parser);
    for (Term *outer = NULL; !op && !is_cast && (outer = parse_suffix(parser, term));)
        term = c_close(parser, outer);
    parser->depth--;
    return term;
}

/* 0 for a token that is no binary operator. */
static int precedence_here(const CParser *parser) {
    static const uint8_t levels[C_NAME] = {
        [C_OR] = 1,          [C_AND] = 2, ['|'] = 3, ['^'] = 4,  ['&'] = 5,  ['<'] = 7, ['>'] = 7,
        [C_SHIFT_RIGHT] = 8, ['+'] = 9,   ['-'] = 9, ['*'] = 10, ['/'] = 10, ['%'] = 10};
    int kind = c_peek(parser, 0);
    if (kind != C_COMPOUND)
        return kind < C_NAME ? levels[kind] : 0;
    Str text = c_spelling(parser);
    return is_among(text.data[0], "=!") ? 6 : text.data[1] == '=' ? 7 : 8;
}

static Term *parse_binary(CParser *parser, int least) {
    Term *left = parse_unary(parser);
    for (int level = 0; (level = precedence_here(parser)) >= least;) {
        Str sign = c_spelling(parser);
        left = wrap(parser, TERM_BINARY, operator_spelt(sign), left, AS_PART);
        left->hash += (uint32_t)sign.data[0];
        parser->at++;
        term_adopt(left, parse_binary(parser, level + 1), AS_PART);
        c_close(parser, left);
    }
    return left;
}

static Term *parse_conditional(CParser *parser, Term *condition) {
    Term *term = wrap(parser, TERM_CONDITIONAL, OP_NONE, condition, AS_CONDITION);
    if (c_peek(parser, 0) != ':')
        term_adopt(term, c_parse_expression(parser), AS_BODY);
    term_adopt(term, c_accept(parser, ':') ? c_parse_assignment(parser) : give_up(parser), AS_ELSE);
    return c_close(parser, term);
}

static Term *parse_rest(CParser *parser, Term *left) {
    if (c_accept(parser, '?'))
        return parse_conditional(parser, left);
    if (c_peek(parser, 0) != '=' && c_peek(parser, 0) != C_ASSIGN)
        return left;
    Term *term = wrap(parser, TERM_ASSIGN, c_peek(parser, 0) == '=' ? OP_ASSIGN : OP_UPDATE, left, AS_TARGET);
    term->hash += (uint32_t)c_spelling(parser).data[0];
    parser->at++;
    term_adopt(term, c_parse_assignment(parser), AS_VALUE);
    return c_close(parser, term);
}

Term *c_parse_assignment(CParser *parser) {
    if (parser->depth > TERM_DEPTH_LIMIT)
        return give_up(parser);
    parser->depth++;
    Term *term = NULL;
    if (c_peek(parser, 0) == '{') {
        take_items(parser, term = c_open(parser, TERM_LIST, OP_NONE), AS_PART);
        c_close(parser, term);
    } else {
        term = parse_rest(parser, parse_binary(parser, 1));
    }
    parser->depth--;
    return term;
}

Term *c_parse_expression(CParser *parser) {
    Term *first = c_parse_assignment(parser);
    if (c_peek(parser, 0) != ',')
        return first;
    Term *sequence = wrap(parser, TERM_GROUP, OP_NONE, first, AS_PART);
    while (c_accept(parser, ','))
        term_adopt(sequence, c_parse_assignment(parser), AS_PART);
    return c_close(parser, sequence);
}

/* NOLINTEND(misc-no-recursion) */
