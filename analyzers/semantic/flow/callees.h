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
    CALLEE_ALLOCATES = 1 << 5, /* like `malloc`, whose result is surely the caller's */
    CALLEE_RELEASES = 1 << 6,
    CALLEE_FREES = 1 << 7, /* surely, and the pointer itself */
    CALLEE_LOCKS = 1 << 8,
    CALLEE_UNLOCKS = 1 << 9,
    CALLEE_KEEPS_NOTHING = 1 << 10,
    CALLEE_MAY_KEEP = 1 << 11, /* its arguments */
    CALLEE_DESTROYS = 1 << 12, /* it frees what is in the structure too */
    CALLEE_OPENS = 1 << 13,    /* what CALLEE_ACQUIRES is to C */
};

/* It remembers the names that were seen. */
typedef struct {
    const Code *code;
    Map traits;
    bool knows_file; /* the file's own functions are among them */
} Callees;

static inline Callees callees_of(const Code *code) {
    return (Callees){code, {.arena = code->arena}};
}

/* 0 for a term that is no call. */
unsigned callee_traits(Callees *callees, const Term *call);
