#include "analyzers/semantic/term.h"

#include "base/hash.h"

static Term nothing = {.kind = TERM_NONE, .parent = &nothing};
Term *const no_term = &nothing;

static uint32_t stir(uint32_t hash, uint32_t more) {
    uint64_t product = ((uint64_t)hash << 32 | more) * 0x9E3779B97F4A7C15ULL;
    return (uint32_t)(product >> 32) ^ (uint32_t)(product >> 7);
}

Term *term_new(const Code *code, TermKind kind, Operator op, Span span) {
    Term *term = arena_take(code->arena, sizeof(Term));
    bool has_effect =
        kind == TERM_CALL || kind == TERM_ASSIGN || op == OP_STEP || op == OP_AWAIT || op == OP_DELETE;
    *term = (Term){(uint8_t)kind, (uint8_t)op, .hash = kind << 8 | op, .span = span, .parent = no_term};
    term->flags = (has_effect ? TERM_HAS_EFFECT : 0) | (kind == TERM_LABEL ? TERM_HAS_LABEL : 0) |
                  (kind == TERM_DECLARE || kind == TERM_IMPORT ? TERM_DECLARES : 0);
    return term;
}

Term *term_leaf(const Code *code, TermKind kind, Operator op, Span span) {
    Term *term = term_new(code, kind, op, span);
    term->hash = (uint32_t)hash_str(term_text(code, term));
    return term;
}

void term_adopt(Term *parent, Term *child, TermSlot slot) {
    if (child->height >= TERM_DEPTH_LIMIT)
        *child = (Term){TERM_OPAQUE, .flags = TERM_INHERITED, .hash = child->hash, .span = child->span};
    child->parent = parent;
    child->slot = (uint8_t)slot;
    *(parent->last ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->hash = stir(parent->hash + slot, child->hash);
    parent->flags |= child->flags & TERM_INHERITED;
    parent->height = child->height >= parent->height ? child->height + 1 : parent->height;
}

static Operator sign_spelt(char sign) {
    static const char signs[] = "<>&|^+-*/%!=";
    static const Operator operators[] = {OP_LESS,    OP_GREATER,   OP_BIT_AND, OP_BIT_OR,
                                         OP_BIT_XOR, OP_PLUS,      OP_MINUS,   OP_TIMES,
                                         OP_DIVIDE,  OP_REMAINDER, OP_NOT,     OP_ASSIGN};
    const char *found = sign ? strchr(signs, sign) : NULL;
    return found ? operators[found - signs] : OP_OTHER;
}

Operator operator_spelt(Str text) {
    static const struct {
        char spelling[7];
        uint8_t op;
    } longer[] = {{"==", OP_EQUAL},
                  {"&&", OP_AND},
                  {"||", OP_OR},
                  {"!=", OP_UNEQUAL},
                  {"++", OP_STEP},
                  {"--", OP_STEP},
                  {"<=", OP_LESS_OR_EQUAL},
                  {">=", OP_GREATER_OR_EQUAL},
                  {"===", OP_EQUAL},
                  {"!==", OP_UNEQUAL},
                  {":=", OP_ASSIGN},
                  {"and", OP_AND},
                  {"or", OP_OR},
                  {"not", OP_NOT},
                  {"is", OP_EQUAL},
                  {"is not", OP_UNEQUAL},
                  {"in", OP_IN},
                  {"??", OP_DEFAULTING},
                  {"?:", OP_DEFAULTING},
                  {"<-", OP_AWAIT},
                  {"typeof", OP_TYPEOF},
                  {"delete", OP_DELETE}};
    if (text.size == 1)
        return sign_spelt(text.data[0]);
    for (size_t i = 0; text.size && i < COUNT(longer); i++)
        if (longer[i].spelling[0] == text.data[0] && str_is(text, longer[i].spelling))
            return longer[i].op;
    return str_ends(text, "=") ? OP_UPDATE : OP_OTHER;
}

Term *term_nth(const Term *term, TermSlot slot, size_t position) {
    for (Term *child = term->first; child; child = child->next)
        if (child->slot == slot && position-- == 0)
            return child;
    return no_term;
}

Term *term_part(const Term *term, TermSlot slot) {
    return term_nth(term, slot, 0);
}

size_t term_count(const Term *term, TermSlot slot) {
    size_t count = 0;
    for (const Term *child = term->first; child; child = child->next)
        count += child->slot == slot;
    return count;
}

Term *term_after(const Term *term, const Term *top) {
    while (term != top && !term->next)
        term = term->parent;
    return term == top ? NULL : term->next;
}

Term *term_following(const Term *term, const Term *top) {
    return term->first ? term->first : term_after(term, top);
}

Term *term_enclosing(const Term *term, TermKind kind) {
    Term *outer = term->parent;
    while (outer != no_term && outer->kind != kind)
        outer = outer->parent;
    return outer;
}

const Term *term_find(const Term *within, const Term *wanted) {
    const Term *term = within;
    while (term && !terms_are_alike(term, wanted))
        term = term_following(term, within);
    return term;
}

const Term *term_without_casts(const Term *term) {
    while (term_is(term, TERM_UNARY, OP_CAST))
        term = term_last(term);
    return term;
}

const Term *term_last_statement(const Term *body) {
    while (body->kind == TERM_BLOCK || body->kind == TERM_GROUP)
        body = term_last(body);
    return body;
}

Str term_name(const Code *code, const Term *term) {
    if (term->kind == TERM_CALL)
        term = term_part(term, AS_CALLEE);
    if (term->kind == TERM_MEMBER)
        term = term_last(term);
    return term->kind == TERM_NAME || term->kind == TERM_WORD ? term_text(code, term) : str_of("");
}

bool term_is_place(const Term *term) {
    if (term->flags & TERM_HAS_EFFECT)
        return false;
    while (term->kind == TERM_MEMBER || term->kind == TERM_INDEX || term_is(term, TERM_UNARY, OP_TIMES))
        term = term_first(term);
    return term->kind == TERM_NAME;
}
