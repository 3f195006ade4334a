#include "analyzers/similar/likeness.h"

enum { WORD_BITS = 64, VOCABULARY = 1 << SYMBOL_BITS, LEAST_SHARED_PERCENT = 65, FEW_NAMES = 3 };

typedef struct {
    const uint16_t *items;
    uint32_t count;
} Symbols;

/* This is code_essence in 16 bits, in a form that the compiler does for many tokens at once. */
static void make_symbols(uint16_t *restrict symbols, const TokenCode *restrict tokens, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t class = tokens[i] >> CODE_CLASS_SHIFT, hash = tokens[i] >> 16 & (VOCABULARY - 1);
        uint32_t spelt = class < CODE_LITERAL ? hash : 0,
                 named = code_is_vocabulary(tokens[i]) ? VOCABULARY | hash : 0;
        symbols[i] = (uint16_t)((spelt | named) ^ class);
    }
}

Wording wording_of(TokenRun tokens, Arena *arena) {
    uint16_t *symbols = arena_take(arena, tokens.count * sizeof(uint16_t)), names = 0;
    make_symbols(symbols, tokens.items, tokens.count);
    for (size_t i = 0; i < tokens.count; i++)
        names += symbols[i] >> SYMBOL_BITS;
    uint16_t *vocabulary = arena_take(arena, (names + 1U) * sizeof(uint16_t));
    for (size_t i = 0, next = 0; i < tokens.count; i++) {
        vocabulary[next] = symbols[i];
        next += symbols[i] >> SYMBOL_BITS;
    }
    return (Wording){symbols, vocabulary, tokens.count, names};
}

static uint32_t count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

/* The bit-vector form of the usual table: one word holds a column's steps for 64 rows, and `carries`
 * joins it to the next 64. Returns how much longer these rows make the subsequence. */
static uint32_t match_block(Comparer *comparer, Symbols rows, Symbols columns) {
    uint64_t unmatched = UINT64_MAX;
    for (size_t i = 0; i < rows.count; i++)
        comparer->positions[rows.items[i]] |= (uint64_t)1 << i;
    for (size_t i = 0; i < columns.count; i++) {
        uint64_t matches = unmatched & comparer->positions[columns.items[i]];
        uint64_t partial = unmatched + matches, sum = partial + comparer->carries[i];
        comparer->carries[i] = (partial < matches) | (sum < partial);
        unmatched = sum | (unmatched - matches);
    }
    for (size_t i = 0; i < rows.count; i++)
        comparer->positions[rows.items[i]] = 0;
    return count_bits(~unmatched);
}

/* Takes off the start and the end that they have in common, and returns how long those are. */
static uint32_t trim(Symbols *a, Symbols *b) {
    uint32_t shorter = (uint32_t)min_size(a->count, b->count), start = 0, end = 0;
    while (start < shorter && a->items[start] == b->items[start])
        start++;
    while (start + end < shorter && a->items[a->count - end - 1] == b->items[b->count - end - 1])
        end++;
    *a = (Symbols){a->items + start, a->count - start - end};
    *b = (Symbols){b->items + start, b->count - start - end};
    return start + end;
}

uint8_t likeness_of_tokens(Comparer *comparer, const Wording *a, const Wording *b) {
    Symbols rows = {a->symbols, a->count}, columns = {b->symbols, b->count};
    uint32_t common = trim(&rows, &columns);
    memset(comparer->carries, 0, columns.count);
    for (uint32_t at = 0; at < rows.count; at += WORD_BITS)
        common += match_block(
            comparer, (Symbols){rows.items + at, (uint32_t)min_size(rows.count - at, WORD_BITS)}, columns);
    return (uint8_t)(200 * (size_t)common / max_size(a->count + b->count, 1));
}

bool likeness_shares_vocabulary(Comparer *comparer, const Wording *a, const Wording *b) {
    uint32_t shared = 0;
    for (size_t i = 0; i < a->vocabulary_count; i++)
        comparer->counts[a->vocabulary[i]]++;
    for (size_t i = 0; i < b->vocabulary_count; i++) {
        uint16_t *left = &comparer->counts[b->vocabulary[i]];
        shared += *left > 0;
        *left -= *left > 0;
    }
    for (size_t i = 0; i < a->vocabulary_count; i++)
        comparer->counts[a->vocabulary[i]] = 0;
    /* One added call would be too much for a function that has hardly any names. */
    uint32_t total = a->vocabulary_count + b->vocabulary_count;
    return 200 * shared >= total * LEAST_SHARED_PERCENT || total - 2 * shared <= FEW_NAMES;
}
