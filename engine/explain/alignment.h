/* Puts the lines of two functions side by side. */
#pragma once

#include "model/explanation.h"

typedef struct {
    const Facts *facts; /* of the file */
    Str source;         /* whole lines */
    uint32_t first_line;
} Listing;

/* Every line of both, in order. The rows belong to `arena`, and point into the two sources. */
RowList align_listings(Listing left, Listing right, Arena *arena);
