/* Some of a file's tokens, to be read in a row. Positions beyond either end are safe to ask about. */
#pragma once

#include "analyzers/languages/c_family/lexer.h"

typedef struct {
    const CSource *source;
    IndexList indexes; /* into source->tokens */
    uint8_t *kinds;
    uint32_t *ends; /* for an opening bracket, the position of its last token; else the position itself */
    uint32_t count;
    IndexList errors; /* offsets of brackets without a partner */
} CStream;

/* Pairs the brackets of these tokens. The stream belongs to `arena`. If `mend` is set and the braces
 * do not balance, indentation decides where each block ends; otherwise an unclosed one is empty. */
CStream c_stream(const CSource *source, IndexList indexes, bool mend, Arena *arena);

static inline int c_kind(const CStream *stream, uint32_t at) {
    return at < stream->count ? stream->kinds[at] : C_NONE;
}

/* `at` must be inside the stream. */
static inline const CToken *c_token(const CStream *stream, uint32_t at) {
    return &stream->source->tokens.items[stream->indexes.items[at]];
}

/* The text from the token at `first` to the token at `last`, both inside the stream. */
static inline Str c_text(const CStream *stream, uint32_t first, uint32_t last) {
    return str_slice(stream->source->text, c_token(stream, first)->span.start,
                     c_token(stream, last)->span.end);
}

/* The position after the token at `at`, or after its whole group if it opens one. */
static inline uint32_t c_skip(const CStream *stream, uint32_t at) {
    return (at < stream->count ? stream->ends[at] : at) + 1;
}

/* The position after the word at `at` and after the parentheses that follow it, if any do. */
static inline uint32_t c_skip_call(const CStream *stream, uint32_t at) {
    return c_kind(stream, at + 1) == '(' ? c_skip(stream, at + 1) : at + 1;
}

/* Like c_skip, but also steps over template arguments that start at `at`. */
uint32_t c_skip_angles(const CStream *stream, uint32_t at);
/* Whether this is a `<` after a name that is not spaced as a comparison. */
bool c_may_open_arguments(const CStream *stream, uint32_t at);
/* The `,` or `)` that ends the argument or parameter that goes on from `at`, or `limit`. */
uint32_t c_argument_end(const CStream *stream, uint32_t at, uint32_t limit);
