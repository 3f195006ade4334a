/* tree-sitter queries, compiled and run within limits. */
#pragma once

#include "analyzers/syntax/query/text.h"
#include "analyzers/syntax/tree.h"
#include "base/guard.h"

enum { QUERY_COMPILE_SECONDS = 2 };

typedef struct Query Query;

/* Finds all mistakes but a pattern that no tree can have, in a hundredth of the time to compile. */
bool query_check(const QueryText *text, const Language *language, Arena *arena, QueryError *error);
/* The query refers to `text`, and may be run by many threads at once. End with query_free. */
bool query_compile(Query **out, const QueryText *text, const Language *language, QueryError *error);
/* Accepts NULL. */
void query_free(Query *query);

typedef struct {
    const Query *query;
    const struct TSTree *tree;
    Str text;          /* that the tree was parsed from */
    StringList quoted; /* names of captures */
    /* Gets what to report, and then each quoted capture: empty where there is none. */
    void (*found)(void *context, Span span);
    void *context;
    double seconds;
    GuardedMemory *memory;
} QueryRun;

/* `found` is called inside guard_run. */
GuardOutcome query_run(const QueryRun *run);
