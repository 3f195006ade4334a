#include "base/hash.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_str(Str text) {
    return XXH3_64bits(text.data, text.size);
}

Hash128 hash_str_wide(Str text) {
    XXH128_hash_t hash = XXH3_128bits(text.data, text.size);
    return (Hash128){hash.low64, hash.high64};
}

uint64_t hash_without_spaces(Str text) {
    uint64_t hash = 0;
    for (size_t i = 0; i < text.size; i++)
        hash = is_space(text.data[i]) ? hash : hash_mix(hash, (unsigned char)text.data[i]);
    return hash;
}
