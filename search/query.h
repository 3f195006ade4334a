/* A query is text with filters among it. Nothing in it is ever SQL or FTS syntax. */
#pragma once

#include "base/error.h"
#include "model/hit.h"

enum { MOST_QUERY_WORDS = 64 };

typedef enum { FILTER_LANGUAGE, FILTER_FILE, FILTER_SYMBOL, FILTER_KIND, FILTER_MEASURE } FilterKind;

typedef struct {
    FilterKind kind;
    bool is_negated;
    Str value;
    Measure measure;
    double least, most;
} Filter;

typedef struct {
    Str text;         /* without the filters */
    StringList words; /* the first distinct ones of the text, in lower case */
    Array(Filter) filters;
} Query;

/* Fails on a filter with an unknown language or kind, or a bad number. The query belongs to `arena`. */
bool query_parse(Query *out, const char *text, Arena *arena, Error *err);
/* Whether the symbol passes the filters: one of the `lang:` filters, and all of the others. */
bool query_admits(const Query *query, const Hit *hit);
