/* A literal can take more tokens in one copy than in another: `-1`, `"a" "b"`, the pieces of a
 * template. This tells which tokens are no literal of their own. */
#pragma once

#include "analyzers/clones/inert.h"

/* FATE_SIGN, FATE_JOINED or FATE_FOLDED for such a token, else FATE_KEPT. */
TokenFate literal_fate(const Outline *outline, uint32_t token);
