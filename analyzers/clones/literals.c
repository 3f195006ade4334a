#include "analyzers/clones/literals.h"

static bool is_literal(const Outline *outline, uint32_t token) {
    return token < outline->tokens.count && outline->tokens.items[token].kind == TOKEN_LITERAL;
}

static Str spelling(const Outline *outline, uint32_t token) {
    return token < outline->tokens.count ? outline_text(outline, outline->tokens.items[token].span)
                                         : str_of("");
}

/* Some keywords are operands, as `this` is, or end one, as the type in a cast does. */
static bool awaits_operand(const Outline *outline, uint32_t token) {
    Str text = spelling(outline, token);
    if (text.size == 0 || outline->tokens.items[token].kind != TOKEN_OPERATOR)
        return false;
    if (is_word_byte(text.data[0]))
        return str_in(text, "return yield case when if elif while then else in is and or not assert");
    return !str_in(text, ") ] } ++ --");
}

static bool is_sign(const Outline *outline, uint32_t token) {
    return is_literal(outline, token + 1) &&
           (outline_token_is(outline, token, '-') || outline_token_is(outline, token, '+')) &&
           awaits_operand(outline, token - 1);
}

TokenFate literal_fate(const Outline *outline, uint32_t token) {
    if (!is_literal(outline, token))
        return is_sign(outline, token) ? FATE_SIGN : FATE_KEPT;
    if (is_literal(outline, token - 1) || is_sign(outline, token - 1))
        return FATE_JOINED;
    uint32_t next = token + 1;
    while (is_literal(outline, next))
        next++;
    bool is_between_fields =
        outline_token_is(outline, token - 1, '}') && str_in(spelling(outline, next), "{ ${ #{");
    return is_between_fields ? FATE_FOLDED : FATE_KEPT;
}
