#include "analyzers/languages/c_family/terms.h"

/* What the words before the first declarator say. */
typedef struct {
    uint32_t end;
    bool has_type, is_builtin, is_static, is_unsigned;
    Operator width;
} Specifiers;

static uint32_t skip_type_name(const CStream *stream, uint32_t at) {
    for (at++; stream->source->is_cpp;) {
        at = c_kind(stream, at) == '<' && c_skip_angles(stream, at) > at + 1 ? c_skip_angles(stream, at) : at;
        if (c_kind(stream, at) != C_SCOPE || c_kind(stream, at + 1) != C_NAME)
            break;
        at += 2;
    }
    return at;
}

static bool goes_on_declaring(int kind) {
    return c_is_word(kind) || c_is_one_of(kind, "*&") || kind == C_AND;
}

static Operator width_after(Operator width, Str word) {
    if (str_in(word, "long size_t ssize_t int64_t uint64_t ptrdiff_t"))
        return OP_LONG;
    if (str_in(word, "float double"))
        return OP_OTHER;
    return width == OP_NONE && str_in(word, "int unsigned short int32_t uint32_t") ? OP_INT : width;
}

static void note_word(Specifiers *type, int kind, Str word) {
    bool is_qualifier = kind == C_CONST || kind == C_SPECIFIER;
    if (kind == C_TYPE || str_ends(word, "_t"))
        type->width = width_after(type->width, word);
    type->is_static |= is_qualifier && str_in(word, "static extern volatile __thread thread_local");
    type->is_static |= str_is(word, "__shared__"); /* in CUDA, another thread may set it */
    type->is_unsigned |= str_in(word, "unsigned size_t uint8_t uint16_t uint32_t uint64_t u8 u16 u32 u64");
    type->is_builtin |= kind == C_TYPE;
    type->has_type |= !is_qualifier;
}

/* Reads one word of the type. False if the declarator starts here. */
static bool take_specifier(Specifiers *type, const CStream *stream) {
    uint32_t at = type->end;
    int kind = c_kind(stream, at);
    if (kind == C_NAME) {
        uint32_t after = skip_type_name(stream, at);
        if (!goes_on_declaring(c_kind(stream, after)) ||
            (type->has_type && c_kind(stream, after) == C_ATTRIBUTE))
            return false;
        /* A second name is a macro such as `__user`, which may well set the variable up. */
        type->is_static |= type->has_type;
        type->end = after;
    } else if (kind >= C_TYPE && kind <= C_ENUM) {
        type->end =
            kind >= C_RECORD && c_kind(stream, at + 1) == C_NAME ? skip_type_name(stream, at + 1) : at + 1;
    } else {
        return false;
    }
    note_word(type, kind, c_text(stream, at, at));
    return true;
}

static unsigned take_pointers(CParser *parser) {
    unsigned flags = 0;
    for (int kind = 0; c_is_one_of(kind = c_peek(parser, 0), "*&") || kind == C_AND || kind == C_CONST ||
                       (kind == C_NAME && c_peek(parser, 1) == C_NAME);
         parser->at++)
        flags |= kind == '*' ? TERM_IS_POINTER : kind == C_CONST ? 0 : TERM_IS_STATIC;
    return flags;
}

static void take_initializer(CParser *parser, Term *term) {
    int kind = c_peek(parser, 0);
    if (c_accept(parser, '=')) {
        Term *value = c_parse_assignment(parser);
        /* A reference is a second way to change what it is bound to. */
        if ((term->flags & TERM_IS_STATIC) && value->kind == TERM_NAME) {
            Term *address = term_new(parser->code, TERM_UNARY, OP_BIT_AND, value->span);
            term_adopt(address, value, AS_PART);
            value = address;
        }
        term_adopt(term, value, AS_VALUE);
    } else if (kind == '(' || kind == '{') {
        term_adopt(term, c_parse_opaque(parser, c_skip(parser->stream, parser->at)), AS_VALUE);
    }
}

/* In C++, a class has a constructor. */
static bool starts_unset(const CParser *parser, Specifiers type, unsigned flags) {
    bool is_plain = type.is_builtin || (flags & TERM_IS_POINTER) || !parser->stream->source->is_cpp;
    return is_plain && !(flags & (TERM_IS_ARRAY | TERM_IS_STATIC));
}

/* NULL if there is none. */
static Term *parse_declarator(CParser *parser, Specifiers type) {
    unsigned flags = take_pointers(parser) | (type.is_static ? TERM_IS_STATIC : 0);
    if (c_peek(parser, 0) != C_NAME ||
        !(c_peek(parser, 1) == C_NONE || c_is_one_of(c_peek(parser, 1), "=;,[({:")))
        return NULL;
    Term *term = c_open(parser, TERM_DECLARE, OP_NONE);
    term_adopt(term, c_take_leaf(parser, TERM_NAME, OP_NONE), AS_TARGET);
    for (; c_peek(parser, 0) == '['; parser->at = c_skip(parser->stream, parser->at))
        flags = (flags & ~TERM_IS_POINTER) | TERM_IS_ARRAY;
    term->flags |= flags | (starts_unset(parser, type, flags) ? TERM_IS_SCALAR : 0);
    term->op = flags & (TERM_IS_POINTER | TERM_IS_ARRAY) ? OP_NONE : (uint8_t)type.width;
    term->flags |= type.is_unsigned && !(flags & (TERM_IS_POINTER | TERM_IS_ARRAY)) ? TERM_IS_UNSIGNED : 0;
    take_initializer(parser, term);
    return c_close(parser, term);
}

Term *c_parse_declaration(CParser *parser, bool is_single) {
    Specifiers type = {parser->at};
    while (type.end < parser->end && take_specifier(&type, parser->stream))
        ;
    CParser attempt = *parser;
    attempt.at = type.end;
    Term *first = type.has_type && type.end < parser->end ? parse_declarator(&attempt, type) : NULL;
    if (!first)
        return NULL;
    Term *group = is_single ? first : c_open(parser, TERM_GROUP, OP_NONE);
    for (Term *next = first; next && !is_single;
         next = c_accept(&attempt, ',') ? parse_declarator(&attempt, type) : NULL)
        term_adopt(group, next, AS_PART);
    *parser = attempt;
    return c_close(parser, group);
}
