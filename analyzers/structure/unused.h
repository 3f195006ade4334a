#pragma once

#include "analyzers/structure/manifests.h"
#include "model/review.h"

enum { NAME_FILTER_BITS = 1 << 16 };

/* Nearly all names are nobody's concern. These are the rest, from which a later search can start. */
typedef struct {
    uint8_t filter[NAME_FILTER_BITS / 8]; /* has a bit for each name that was sought */
    IndexList *names;                     /* for each file: those of its names that pass the filter */
} SoughtNames;

typedef struct {
    const SoughtNames *sought; /* or NULL */
    const uint32_t *sources;   /* as in Earlier */
} EarlierNames;

/* Sets each file's `is_unused` once the import graph is there. Without `sees_all_files`, only what no unread
 * file could reach is unused. That and the result are in `arena`. */
const SoughtNames *unused_functions_find(Review *review, const Manifests *manifests, bool sees_all_files,
                                         EarlierNames earlier, Arena *arena);
