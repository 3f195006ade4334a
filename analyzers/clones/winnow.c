#include "analyzers/clones/winnow.h"

#include "base/hash.h"
#include "model/token_code.h"

#define BASE 0x100000001B3U

/* The position of the last smallest hash among the `window` that end at `last`. */
static uint32_t smallest_in(const uint32_t *ring, uint32_t last, uint32_t window) {
    uint32_t best = last + 1 - window;
    for (uint32_t at = best + 1; at <= last; at++)
        best = ring[at % STORED_GUARANTEE] <= ring[best % STORED_GUARANTEE] ? at : best;
    return best;
}

FingerprintList winnow(const Facts *facts, uint32_t guarantee, Arena *arena) {
    const TokenCode *tokens = facts->tokens.items;
    uint32_t gram = winnow_gram(guarantee), window = guarantee - gram + 1;
    uint32_t ring[STORED_GUARANTEE] = {0}, best = NO_INDEX;
    uint64_t rolling = 0, top_power = 1;
    FingerprintList list = {0};
    if (facts->tokens.count < guarantee)
        return list;
    for (uint32_t i = 0; i + 1 < gram; i++) {
        rolling = rolling * BASE + code_shape(tokens[i]);
        top_power *= BASE;
    }
    for (uint32_t at = 0; at + gram <= facts->tokens.count; at++) {
        rolling = rolling * BASE + code_shape(tokens[at + gram - 1]);
        uint32_t hash = ring[at % STORED_GUARANTEE] = (uint32_t)hash_mix(0, rolling);
        rolling -= top_power * code_shape(tokens[at]);
        bool has_expired = best == NO_INDEX || best + window <= at;
        /* On a tie the earlier choice stands, or a run of one token would keep every position. */
        if (at + 1 < window || (!has_expired && hash >= ring[best % STORED_GUARANTEE]))
            continue;
        best = has_expired ? smallest_in(ring, at, window) : at;
        array_push(arena, list, (Fingerprint){ring[best % STORED_GUARANTEE], best});
    }
    return list;
}
