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
