/* The per-file half of the search for similar functions: a MinHash of each function's runs of three
 * tokens. Two sketches agree in about the share of such runs that the functions have in common. */
#include "analyzers/analyzer.h"
#include "analyzers/similar/search.h"
#include "base/hash.h"

/* Runs without vocabulary, such as `if ( x`, are in every function. Only one in so many is taken:
 * enough for a function that has no others. */
enum { PLAIN_RUN_RATE = 4 };

/* The factors of SKETCH_SIZE hash functions, 16 bits wide so that the compiler does many at once. */
typedef struct {
    uint16_t low[SKETCH_SIZE], high[SKETCH_SIZE];
} Hashers;

static void lower_minima(int16_t *restrict minima, const Hashers *hashers, uint64_t run) {
    uint16_t low = (uint16_t)(run >> 16), high = (uint16_t)(run >> 32);
    for (size_t i = 0; i < SKETCH_SIZE; i++) {
        int16_t value = (int16_t)((uint32_t)low * hashers->low[i] + (uint32_t)high * hashers->high[i]);
        minima[i] = (int16_t)(value < minima[i] ? value : minima[i]);
    }
}

static void fill(Sketch *sketch, TokenRun tokens, const Hashers *hashers) {
    int16_t minima[SKETCH_SIZE];
    uint64_t previous = 0; /* the two tokens before this one */
    uint32_t vocabulary = 0;
    for (size_t i = 0; i < SKETCH_SIZE; i++)
        minima[i] = INT16_MAX;
    for (uint32_t i = 0; i < tokens.count; i++) {
        uint32_t essence = code_essence(tokens.items[i]);
        uint64_t run = hash_mix(previous * 0x9E3779B97F4A7C15U, essence);
        previous = previous << 32 | essence;
        vocabulary = (vocabulary << 1 | code_is_vocabulary(tokens.items[i])) & 7;
        if (vocabulary || run % PLAIN_RUN_RATE == 0)
            lower_minima(minima, hashers, run);
    }
    for (size_t i = 0; i < SKETCH_SIZE; i++)
        sketch->minima[i] = (uint8_t)minima[i];
}

static uint8_t depth_of(const Facts *facts, uint32_t function) {
    uint8_t depth = 0;
    while (depth <= DEEPEST_COMPARED && (function = facts->functions.items[function].parent) != NO_INDEX)
        depth++;
    return depth;
}

static uint32_t header_tokens(const Outline *outline, uint32_t function) {
    const OutlineFunction *source = &outline->functions.items[function];
    uint32_t start = outline_token_at(outline, source->span.start);
    return (uint32_t)max_size(outline_token_at(outline, source->signature.end), start) - start;
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    Hashers hashers;
    for (size_t i = 0; i < SKETCH_SIZE; i++) {
        hashers.low[i] = (uint16_t)(hash_mix(i, 0) | 1);
        hashers.high[i] = (uint16_t)(hash_mix(i, 0) >> 16 | 1);
    }
    for (uint32_t i = 0; i < facts->functions.count; i++) {
        const FunctionFacts *function = &facts->functions.items[i];
        uint32_t count = function->end_token - function->first_token, depth = depth_of(facts, i);
        if (count < CLONE_TOKENS_FLOOR || count > MOST_COMPARED_TOKENS || depth > DEEPEST_COMPARED)
            continue;
        LineRange lines = facts_token_lines(facts, function->first_token, count);
        Sketch sketch = {.function = i,
                         .tokens = (uint16_t)count,
                         .lines = (uint16_t)(lines.last - lines.first + 1),
                         .header_tokens = (uint16_t)min_size(header_tokens(outline, i), count),
                         .is_nested = depth > 0};
        fill(&sketch, function_tokens(facts, i), &hashers);
        array_push(arena, facts->sketches, sketch);
    }
}

const Analyzer analyzer_sketch = {.measure = measure};
