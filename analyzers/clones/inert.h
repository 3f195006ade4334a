/* Tells which tokens cannot be duplication: imports, declarations, tables, runs of one call. */
#pragma once

#include "model/outline.h"

typedef enum {
    FATE_KEPT,
    FATE_DROPPED,
    FATE_DATA,   /* a run of these stands for one literal */
    FATE_SIGN,   /* starts a literal */
    FATE_JOINED, /* goes on with the literal before it */
    FATE_FOLDED, /* text between two fields of a template, which another copy may lack: part of the next
                    literal */
} TokenFate;

/* A TokenFate for each of the outline's tokens, in `arena`. */
const uint8_t *inert_tokens(const Outline *outline, Arena *arena);
