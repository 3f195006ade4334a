/* Where a MOUNT_THROWAWAY keeps its changes: in a folder of the job's kept folder. Its maker creates that,
 * with `upper` and `work` in it, for the job's identity. What it puts in `upper` covers the source. */
#pragma once

#include <inttypes.h>

#include "base/hash.h"

/* The name of that folder, in `arena`. */
static inline const char *layer_name(const char *target, Arena *arena) {
    return arena_printf(arena, ".layer-%016" PRIx64, hash_str(str_of(target)));
}
