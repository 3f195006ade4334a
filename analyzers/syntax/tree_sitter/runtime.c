/* tree-sitter's runtime, unedited, with short cuts in front of its two busiest steps. Both rely on the
 * private structures of the pinned version; test_parse_table.c and test_subtrees.c hold them to the long way.
 */

/* A tree lives on the heap of one thread (analyzers/syntax/parser_heap.h), so its counts need no atomics. */
#define TREE_SITTER_ATOMIC_H_
#define atomic_load(flag) (*(flag))
#define atomic_inc(count) (++*(count))
#define atomic_dec(count) (--*(count))

#define ts_language_lookup search_parse_table
#include "language.h"
#undef ts_language_lookup

enum { MEMO_BITS = 14, FIRST_NON_ASCII = 0x80 };

/* An entry is one word, its key above its answer, so threads can share it without a lock. */
static uint64_t memo[1 << MEMO_BITS];

/* Most states are stored as lists, which a search goes through for every token. */
static inline uint16_t ts_language_lookup(const TSLanguage *grammar, TSStateId state, TSSymbol symbol) {
    if (state < grammar->large_state_count)
        return search_parse_table(grammar, state, symbol);
    /* All grammars lie in one program, so 32 bits of an address tell their states apart. */
    uint32_t row = (uint32_t)(uintptr_t)&grammar->small_parse_table_map[state - grammar->large_state_count];
    uint64_t key = ((uint64_t)(row | 1) << 16) | symbol;
    uint64_t *slot = &memo[(key * 0x9E3779B97F4A7C15U) >> (64 - MEMO_BITS)];
    uint64_t entry = __atomic_load_n(slot, __ATOMIC_RELAXED);
    if (entry >> 16 != key) {
        entry = (key << 16) | search_parse_table(grammar, state, symbol);
        __atomic_store_n(slot, entry, __ATOMIC_RELAXED);
    }
    return (uint16_t)entry;
}

#define ts_parser_new new_plain_parser
#include "lib.c" /* NOLINT(bugprone-suspicious-include): its static functions are needed */
#undef ts_parser_new

/* From one ASCII character to another on the same line, in the one range that assay's UTF-8 texts have. */
static void advance_in_ascii(TSLexer *interface, bool skip) {
    Lexer *lexer = (Lexer *)interface;
    uint32_t next = lexer->current_position.bytes + 1 - lexer->chunk_start;
    if (next >= lexer->chunk_size || lexer->lookahead_size != 1 || interface->lookahead == '\n' ||
        (uint8_t)lexer->chunk[next] >= FIRST_NON_ASCII) {
        ts_lexer__advance(interface, skip);
        return;
    }
    lexer->column_data.value += lexer->column_data.valid;
    lexer->current_position.bytes++;
    lexer->current_position.extent.column++;
    if (skip)
        lexer->token_start_position = lexer->current_position;
    interface->lookahead = (uint8_t)lexer->chunk[next];
}

TSParser *ts_parser_new(void) {
    TSParser *parser = new_plain_parser();
    parser->lexer.data.advance = advance_in_ascii;
    return parser;
}
