/* The layout of a TokenCode. The top three bits are its class. A token that can be renamed has 13
 * bits of its spelling's hash and the distance back to the same name; any other has 29 bits of hash.
 *
 * Two runs of tokens are a one-to-one renaming of each other exactly when, at every position, the
 * distances are equal or both reach back past the start of the run. */
#pragma once

#include "model/facts.h"

typedef enum {
    CODE_FIXED,    /* a member, a type or a constant: must be spelt the same */
    CODE_OPERATOR, /* a keyword or punctuation: fixed too */
    CODE_CLOSER,   /* fixed too; a clone is not shown as starting with one */
    CODE_LITERAL,  /* may differ freely */
    CODE_VARIABLE, /* may be renamed */
    CODE_CALLEE,   /* a variable if the clone has named it before, else fixed */
} CodeClass;

enum { CODE_CLASS_SHIFT = 29, CODE_DISTANCE_MASK = 0xFFFF };

static inline CodeClass code_class(TokenCode code) {
    return (CodeClass)(code >> CODE_CLASS_SHIFT);
}

static inline bool code_is_name(TokenCode code) {
    return code_class(code) >= CODE_VARIABLE;
}

/* 0 for a name's first use, and for a token that is not a name. */
static inline uint32_t code_distance(TokenCode code) {
    return code_is_name(code) ? code & CODE_DISTANCE_MASK : 0;
}

/* Equal for tokens that are spelt the same. */
static inline uint32_t code_spelling(TokenCode code) {
    return code - code_distance(code);
}

/* The spelling of a token of that class whose text has that hash. */
static inline TokenCode code_of(CodeClass class, uint32_t hash) {
    return code_spelling((uint32_t) class << CODE_CLASS_SHIFT | hash >> (32 - CODE_CLASS_SHIFT));
}

/* Equal for tokens that may correspond in a renamed clone. */
static inline uint32_t code_shape(TokenCode code) {
    return code_class(code) >= CODE_LITERAL ? (uint32_t)code_class(code) << CODE_CLASS_SHIFT : code;
}

/* Equal for tokens that do correspond, `offset` tokens into two runs. */
static inline uint32_t code_within(TokenCode code, uint32_t offset) {
    uint32_t distance = code_distance(code);
    if (distance && distance <= offset)
        return code_shape(code) | distance;
    return code_class(code) == CODE_CALLEE ? code_spelling(code) : code_shape(code);
}
