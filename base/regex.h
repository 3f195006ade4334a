/* Regular expressions in the syntax of PCRE2, which is loaded on first use. */
#pragma once

#include "base/error.h"
#include "base/str.h"

typedef struct Regex Regex;

/* With `by_lines`, ^ and $ match at each line. End with regex_free. The error gives only the cause, and
 * `*error_offset` its place in `source`. */
bool regex_compile(Regex **out, size_t *error_offset, Str source, bool by_lines, Error *err);
/* Accepts NULL. */
void regex_free(Regex *regex);

/* The working memory of searches. Start with it zeroed; it lives in the guard's memory. */
typedef struct {
    void *data, *context;
    size_t start, end; /* of the last match */
    bool has_failed;   /* a search gave up, so that "no match" proves nothing */
} RegexSearch;

/* Looks for a match at or after `from` in valid UTF-8. Only inside guard_run: it may take for ever. */
bool regex_find(RegexSearch *search, const Regex *regex, Str text, size_t from);
