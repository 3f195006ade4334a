/* Halstead's volume: the number of operators and operands, times log2 of how many are distinct.
 * A pair of brackets is one operator. */
#include <math.h>

#include "analyzers/analyzer.h"
#include "base/map.h"

static bool is_counted(const Outline *outline, const Token *token) {
    char first = outline->text.data[token->span.start];
    bool closes = token->kind == TOKEN_OPERATOR && (first == ')' || first == ']' || first == '}');
    return token->function != NO_INDEX && token->kind != TOKEN_DIRECTIVE && !closes;
}

/* Links each function's tokens into a list, so that a nested function does not interrupt it. */
static uint32_t *link_tokens(uint32_t *heads, const Outline *outline, Arena *arena) {
    uint32_t *next = arena_take(arena, outline->tokens.count * sizeof(uint32_t));
    for (uint32_t i = 0; i < outline->tokens.count; i++) {
        const Token *token = &outline->tokens.items[i];
        if (is_counted(outline, token)) {
            next[i] = heads[token->function];
            heads[token->function] = i + 1;
        }
    }
    return next;
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    uint32_t *heads = arena_new(arena, uint32_t, outline->functions.count);
    const uint32_t *next = link_tokens(heads, outline, arena);
    Map last_seen_in = {.arena = arena};
    for (uint32_t function = 0; function < outline->functions.count; function++) {
        uint32_t length = 0, vocabulary = 0;
        for (uint32_t link = heads[function]; link; link = next[link - 1]) {
            uint32_t *seen = map_at(&last_seen_in, outline->tokens.items[link - 1].hash);
            length++;
            vocabulary += *seen != function + 1;
            *seen = function + 1;
        }
        facts->functions.items[function].halstead_volume = vocabulary ? length * log2(vocabulary) : 0;
    }
}

const Analyzer analyzer_halstead = {.measure = measure};
