#pragma once

#include "analyzers/languages/c_family/token.h"

/* One branch of an `#if`. Branch 0 is the file. Branches are numbered in source order. */
typedef struct {
    uint32_t begin, end; /* token indexes, nested branches included */
    uint32_t parent;
    uint32_t first, next; /* among the branches of the same `#if`; `next` is 0 for the last */
    bool is_disabled;     /* `#if 0` */
    /* Set by c_choose_branches: */
    uint32_t reading; /* 0, or the nearest branch around it, itself included, that is an alternative */
    uint32_t primary; /* for an alternative: the branch that is read in its place, or 0 */
} CBranch;

/* Everything belongs to the arena given to c_lex. */
typedef struct {
    Str text;
    bool is_cpp;
    Array(CToken) tokens; /* outside directives */
    Array(CBranch) branches;
    SpanList comments;
    SpanList directives; /* a directive with a comment inside is split around it */
    IndexList errors;    /* offsets */
} CSource;

static inline int c_source_kind(const CSource *source, size_t token) {
    return token < source->tokens.count ? source->tokens.items[token].kind : C_NONE;
}

/* `text` is decoded, so it ends in a newline and holds no NUL. */
void c_lex(CSource *out, Str text, bool is_cpp, Arena *arena);
/* Decides which branches are alternatives: those that cannot simply follow their siblings. */
void c_choose_branches(CSource *source, Arena *arena);
