/* Most fingerprints are unique, and most of the others lead to no clone. Where many snapshots share their
 * files, that is found out once, and each search is left with the few that can matter. */
#pragma once

#include "model/facts.h"

typedef struct {
    const Facts *facts;  /* NULL leaves the file out */
    uint32_t begin, end; /* only the snapshots from `begin` up to `end` can hold it */
} FileVersion;

/* A list of fingerprints for each version, in `arena`. With these in the place of their own, clones_find
 * gives the same result for each snapshot. The versions are in order of `begin`. */
FingerprintList *clones_prune(const FileVersion *versions, size_t count, Arena *arena);
