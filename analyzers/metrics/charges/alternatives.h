/* Stretches of one function of which a reader follows only one at a time: the arms of an `#if`, and subtests.
 */
#pragma once

#include "model/outline.h"

typedef struct {
    uint32_t function;
    SpanList arms;
} Alternatives;

typedef Array(Alternatives) AlternativesList;

/* Inner groups come before those that hold them. The result belongs to `arena`. */
AlternativesList alternatives_find(const Outline *outline, Arena *arena);
