/* Reads a declaration from its start, a token at a time, to tell what a `{` after it would open.
 * Positions are in the stream, and NO_INDEX means absent. */
#pragma once

#include "analyzers/languages/c_family/stream.h"

/* A name followed by parentheses: the function's own, or a macro's. */
typedef struct {
    uint32_t qualifier; /* where `A::B::` starts; equal to `name` without one */
    uint32_t name, name_last;
    uint32_t parameters; /* the `(` */
    int likelihood;
    bool is_macro_call; /* as in `TEST(a, b) {` */
} CDeclarator;

typedef struct {
    uint32_t start;
    uint32_t path_start; /* of the qualified name being read */
    uint32_t last_name;  /* the latest name, even if template arguments followed it */
    uint32_t scope_word; /* the latest `struct`, `class`, `enum` or `namespace` */
    uint32_t scope_name;
    uint32_t initializers; /* the `:` of a constructor */
    CDeclarator declarator;
    bool has_declarator;
    bool is_settled; /* nothing further can be the declarator */
    bool has_value;  /* an `=` was seen */
    bool is_typedef;
    bool has_try;
} CHead;

CHead c_head_start(uint32_t at);
/* Takes in what starts at `at`, which is not `;`, `{` or `}`. Returns the position after it. */
uint32_t c_head_read(CHead *head, const CStream *stream, uint32_t at);
/* Whether the declarator is only a macro on a variable, as in `int n GUARDED_BY(lock){0}`, so that the
 * braces at `open` hold its value. */
bool c_head_is_variable(const CHead *head, const CStream *stream, uint32_t open);
/* The number of parameters in the list that opens at `open`. */
uint32_t c_count_parameters(const CStream *stream, uint32_t open);
