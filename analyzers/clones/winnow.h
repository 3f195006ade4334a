/* Winnowing (Schleimer, Wilkerson and Aiken): of every few hashes in a row, keep the smallest. Two
 * runs of `guarantee` tokens with the same shape then share at least one fingerprint. */
#pragma once

#include "model/facts.h"

/* What Facts.fingerprints guarantees. A search for shorter clones makes its own. */
enum { STORED_GUARANTEE = 100 };

/* How many tokens one fingerprint covers. */
static inline uint32_t winnow_gram(uint32_t guarantee) {
    return guarantee * 3 / 5;
}

/* The fingerprints of `facts->tokens`, in rising order of position, in `arena`. */
FingerprintList winnow(const Facts *facts, uint32_t guarantee, Arena *arena);
