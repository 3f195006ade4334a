/* What a few tokens mean, told as a reader would: without expanding macros or knowing the types. */
#pragma once

#include "analyzers/languages/c_family/stream.h"

typedef enum {
    MACRO_NONE,
    MACRO_STATEMENT, /* a whole statement, without a semicolon */
    MACRO_PREFIX,    /* governs the statement after it, as a loop would */
} CMacroUse;

/* A name in the style of a macro: FOO, Py_FOO_BAR or __foo. */
bool c_is_macro_like(const CStream *stream, uint32_t at);
/* For the token that starts a statement. */
CMacroUse c_macro_use(const CStream *stream, uint32_t at);
/* The `{` of the local class or nested function whose head goes on from `at`, or 0. */
uint32_t c_inner_definition(const CStream *stream, uint32_t at);
/* The `{` of the lambda whose `[` is at `at`, or 0. */
uint32_t c_lambda_body(const CStream *stream, uint32_t at);
/* Whether the token has a space on one side only, as in `T&& name` and `T &&name`. */
bool c_leans(const CStream *stream, uint32_t at);
/* Whether this `&&` is the operator, and not a reference or the address of a label. */
bool c_is_logical_and(const CStream *stream, uint32_t at);
/* Whether this is a keyword that cannot go on an expression. */
bool c_starts_statement(const CStream *stream, uint32_t at);
/* Whether the group that opens at `open` holds statements, not an expression or a list of them. */
bool c_holds_statements(const CStream *stream, uint32_t open);

/* Whether no macro could explain that the statement from `begin` to `end` has no semicolon. */
bool c_lacks_semicolon(const CStream *stream, uint32_t begin, uint32_t end);
/* Whether no macro could explain this token and its neighbours, as in `x = ;`. */
bool c_is_misplaced(const CStream *stream, uint32_t at);
