/* What a function does, going by its name. */
#pragma once

#include "analyzers/semantic/term.h"
#include "base/map.h"

enum {
    CALLEE_IS_KNOWN = 1 << 0,
    CALLEE_MAY_NOT_RETURN = 1 << 1,
    CALLEE_ASSERTS = 1 << 2,
    CALLEE_IS_MACRO = 1 << 3,
    CALLEE_ACQUIRES = 1 << 4,
    CALLEE_ALLOCATES = 1 << 5, /* one of the C library's, whose result is surely the caller's */
    CALLEE_RELEASES = 1 << 6,
    CALLEE_FREES = 1 << 7, /* surely, and the pointer itself */
    CALLEE_LOCKS = 1 << 8,
    CALLEE_UNLOCKS = 1 << 9,
    CALLEE_KEEPS_NOTHING = 1 << 10,
    CALLEE_MAY_KEEP = 1 << 11, /* its arguments */
};

/* `known` remembers the names that were seen. */
unsigned callee_traits(Map *known, const Code *code, const Term *call);
