/* What the files of this folder share. They read tokens, so macros and blocks are no different from calls. */
#pragma once

#include "model/facts.h"

typedef struct {
    Str name;
    uint32_t key;
    Span tokens;   /* with its decorators */
    uint32_t body; /* the first token after its name */
    bool is_overlooked;
} TestPlace;

typedef Array(TestPlace) TestPlaceList;

typedef struct {
    const Outline *outline;
    Facts *facts;
    Str language;
    SpanList muted; /* offsets: where a failed assertion fails nothing */
    Arena *arena;
} TestReading;

/* In source order. Only one that is overlooked lies inside another. */
TestPlaceList tests_locate(const TestReading *reading);
/* One past the last token of the statement or the call that starts there, and at most `limit`. */
uint32_t end_of_statement(const Outline *outline, uint32_t token, uint32_t limit);
uint32_t tokens_hash(const Outline *outline, Span tokens);
/* Each appends to `facts->checks` what lies among the tokens. */
void assertions_record(const TestReading *reading, Span tokens);
void rows_record(const TestReading *reading, Span tokens, bool is_in_test);
/* If an assertion starts at the token, one past its last; else 0. */
uint32_t assertion_end(const TestReading *reading, uint32_t token, uint32_t limit);
SpanList muted_spans(const Outline *outline, Arena *arena);

static inline bool token_is_one_of(const Outline *outline, size_t token, const char *words) {
    return token < outline->tokens.count && str_in(outline_token_text(outline, token), words);
}

static inline bool token_starts_line(const Outline *outline, size_t token) {
    return token == 0 || outline->tokens.items[token - 1].line != outline->tokens.items[token].line;
}
