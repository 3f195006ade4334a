/* How alike two functions are. docs/similar-code.md has the definition. */
#pragma once

#include "model/token_code.h"

enum {
    SYMBOL_BITS = 13, /* of hash; the one above them marks vocabulary */
    SYMBOL_COUNT = 2 << SYMBOL_BITS,
    /* Comparing costs the product of two lengths over 64, so this bounds the cost of a token. */
    MOST_COMPARED_TOKENS = 20000,
};

typedef struct {
    const TokenCode *items;
    uint32_t count;
} TokenRun;

static inline TokenRun function_tokens(const Facts *facts, uint32_t function) {
    const FunctionFacts *own = &facts->functions.items[function];
    return (TokenRun){facts->tokens.items + own->first_token, own->end_token - own->first_token};
}

/* Whether it names a call, a member, a type or a constant: what a copy keeps when it renames. */
static inline bool code_is_vocabulary(TokenCode code) {
    return code_class(code) < CODE_OPERATOR || code_class(code) > CODE_VARIABLE;
}

/* Equal for all variables, for all literals, and for other tokens that are spelt the same. */
static inline uint32_t code_essence(TokenCode code) {
    return code_class(code) == CODE_CALLEE ? code_spelling(code) : code_shape(code);
}

/* A function's tokens as they are compared. */
typedef struct {
    const uint16_t *symbols, *vocabulary;
    uint32_t count, vocabulary_count;
} Wording;

/* Working memory, reused from pair to pair. Start with it zeroed. */
typedef struct {
    uint64_t positions[SYMBOL_COUNT];
    uint16_t counts[SYMBOL_COUNT];
    uint8_t carries[MOST_COMPARED_TOKENS];
} Comparer;

/* Takes 1 to MOST_COMPARED_TOKENS tokens. The result belongs to `arena`. */
Wording wording_of(TokenRun tokens, Arena *arena);
/* The share of both that is in their longest common subsequence, in percent, rounded down. */
uint8_t likeness_of_tokens(Comparer *comparer, const Wording *a, const Wording *b);
/* Whether they use enough of the same calls, members, types and constants to be more than one shape. */
bool likeness_shares_vocabulary(Comparer *comparer, const Wording *a, const Wording *b);
