/* What our own scanners share. */
#pragma once

#include <string.h>
#include <wctype.h>

#include "node_modules/tree-sitter/vendor/tree-sitter/lib/src/parser.h"

static inline void advance(TSLexer *lexer) {
    lexer->advance(lexer, false);
}

static inline bool accept(TSLexer *lexer, int32_t character) {
    bool is_next = lexer->lookahead == character;
    if (is_next)
        advance(lexer);
    return is_next;
}

static inline bool is_one_of(int32_t character, const char *characters) {
    return character > 0 && character < 0x80 && strchr(characters, character);
}

static inline bool is_next_among(const TSLexer *lexer, const char *characters) {
    return is_one_of(lexer->lookahead, characters);
}

static inline void pass(TSLexer *lexer, const char *characters) {
    while (is_next_among(lexer, characters))
        advance(lexer);
}

/* Ends the token here. It is always true, so that a scanner can return it. */
static inline bool emit(TSLexer *lexer, TSSymbol symbol) {
    lexer->result_symbol = symbol;
    lexer->mark_end(lexer);
    return true;
}

/* One step inside a block comment, in which comments nest. Returns the depth after it. */
static inline unsigned step_in_comment(TSLexer *lexer, unsigned depth) {
    if (accept(lexer, '*'))
        return depth - accept(lexer, '/');
    if (accept(lexer, '/'))
        return depth + accept(lexer, '*');
    advance(lexer);
    return depth;
}
