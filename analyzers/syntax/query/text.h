/* A query's text, taken apart. tree-sitter matches patterns but evaluates no predicate, says nothing of
 * where one stands, and takes one outside its pattern's brackets for a pattern of its own. So they are
 * read here, and blanked out of what it sees. */
#pragma once

#include "base/array.h"
#include "base/regex.h"

enum { QUERY_SIZE_LIMIT = 8192, QUERY_DEPTH_LIMIT = 64 };

typedef struct {
    size_t offset; /* in the query */
    Error cause;
} QueryError;

#define query_fail(error, at, ...) ((error)->offset = (at), fail(&(error)->cause, __VA_ARGS__))

typedef enum { TEST_EQUAL, TEST_MATCH, TEST_ONE_OF, TEST_PARENT, TEST_ANCESTOR } PredicateTest;

typedef struct {
    const char *text; /* a string's value, or a capture's name */
    bool is_capture;
    size_t offset;
} Operand;

typedef struct {
    PredicateTest test;
    bool is_negated;
    bool needs_one; /* of the nodes that a repeated capture holds, instead of all */
    Array(Operand) operands;
    Regex *regex;
    size_t offset;
    bool reads_file; /* it tests the whole text, and not that of the capture */
} Predicate;

typedef struct {
    Str patterns; /* at their own offsets */
    Array(Predicate) predicates;
    StringList captures;
    bool names_comments;
} QueryText;

/* The result belongs to `arena`. Call query_text_free whether this succeeds or not. */
bool query_text_read(QueryText *out, Str text, Arena *arena, QueryError *error);
void query_text_free(QueryText *text);
