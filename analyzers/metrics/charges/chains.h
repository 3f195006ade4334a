/* Chains of `else if` that ask about one value, and so do the job of a switch. */
#pragma once

#include "model/outline.h"

typedef enum {
    LINK_NONE,
    LINK_OF_CHAIN, /* an `else if` that asks about the same value as the test before, or the last `else` */
    LINK_OF_FLAT_CHAIN, /* and no arm of its chain holds a decision */
} ChainLink;

/* One for each of the outline's decisions, in `arena`. */
const ChainLink *chains_find(const Outline *outline, Arena *arena);
