#pragma once

#include "model/outline.h"

/* A token of one punctuation character has that character as its kind. */
enum {
    C_NONE = 0, /* beyond either end */
    C_SCOPE = 128,
    C_ARROW,
    C_AND,
    C_OR,
    C_SHIFT_RIGHT,
    C_ELLIPSIS,
    C_STEP,     /* ++ and -- */
    C_ASSIGN,   /* += and its like */
    C_COMPOUND, /* any other operator of several characters */
    C_STRAY,    /* cannot be part of a program */
    C_NUMBER,   /* characters too */
    C_STRING,

    C_NAME, /* this and all below are words */
    C_TYPE,
    C_CONST,     /* may follow a parameter list */
    C_SPECIFIER, /* may only precede a name: static, inline, virtual */
    C_RECORD,
    C_ENUM,
    C_TYPEDEF, /* `using` too */
    C_NAMESPACE,
    C_TEMPLATE,
    C_ACCESS,
    C_OPERATOR,
    C_REQUIRES,
    C_ATTRIBUTE, /* with its parentheses, means nothing here */
    C_ASM,
    C_TYPEOF,
    C_KEYWORD, /* any other that can be part of an expression */

    C_IF, /* this and all below start a statement or a clause */
    C_ELSE,
    C_LOOP,
    C_DO,
    C_SWITCH,
    C_CASE,
    C_GOTO,
    C_CATCH,
    C_DEFAULT,
    C_TRY,
    C_LEAVE, /* return, break, continue, throw */
};

typedef struct {
    Span span;
    uint32_t hash, line;
    uint32_t branch;
    uint16_t indent; /* of its line, with tabs to multiples of 8 */
    uint8_t kind;
    bool starts_line;
} CToken;

static inline bool c_is_word(int kind) {
    return kind >= C_NAME;
}

/* A name, or the end of a name's template arguments. */
static inline bool c_ends_name(int kind) {
    return kind == C_NAME || kind == '>' || kind == C_SHIFT_RIGHT;
}

static inline bool c_is_decision(int kind) {
    return (kind >= C_IF && kind <= C_CATCH) || kind == C_AND || kind == C_OR || kind == '?';
}

/* Whether `kind` is one of the punctuation `characters`. */
static inline bool c_is_one_of(int kind, const char *characters) {
    return kind != C_NONE && kind < C_SCOPE && strchr(characters, kind) != NULL;
}

/* The kind of the word with this hash: a keyword's, or C_NAME. */
uint8_t c_word_kind(uint64_t hash, bool is_cpp);
