/* One entry of "queries", in a rule file or a shipped pack. docs/queries.md describes the fields. */
#pragma once

#include "model/rule.h"

typedef struct {
    const char *id, *message;
    const char *description, *why; /* may be NULL */
    const char *languages;         /* space-separated; NULL for all */
    const char *query, *pattern;   /* one may be NULL */
    StringList literals, bad, good;
    Severity severity;
    Category category;
    bool is_off, is_secret, skips_tests, is_within_functions;
    const Json *source;              /* NULL if it is shipped */
    const struct Selector *selector; /* the override that brought it */
    uint64_t definition;             /* a hash of what decides its matches; its number if it is shipped */
} QueryRule;

typedef Array(QueryRule) QueryRuleList;

/* Compiled from rules/packs/. */
extern const QueryRule shipped_queries[];
extern const size_t shipped_query_count;

static inline bool query_reads(const QueryRule *query, const char *language) {
    return !query->languages || str_in(str_of(language), query->languages);
}

static inline bool query_literals_occur(const QueryRule *query, Str text) {
    for (size_t i = 0; i < query->literals.count; i++)
        if (str_contains(text, query->literals.items[i]))
            return true;
    return false;
}
