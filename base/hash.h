/* Fast hashes that are the same on every machine and in every release. Not cryptographic. */
#pragma once

#include <stdint.h>

#include "base/str.h"

typedef struct {
    uint64_t low, high;
} Hash128;

uint64_t hash_str(Str text);
Hash128 hash_str_wide(Str text);

/* Folds `value` into `hash`; order matters. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash + value + 1) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ (hash >> 32)) * 0xD6E8FEB86659FD93U;
    return hash ^ (hash >> 29);
}
/* Baselines hold these, so it must not change. */
uint64_t hash_without_spaces(Str text);
