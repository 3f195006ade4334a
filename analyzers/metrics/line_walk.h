/* Steps through the lines on which a span of the text has something other than white space. */
#pragma once

#include "model/outline.h"

typedef struct {
    Str rest;
    uint32_t line; /* the current one, after line_walk_next */
    Str text;      /* the span's part of it, trimmed */
} LineWalk;

static inline LineWalk line_walk(const Outline *outline, Span span, uint32_t first_line) {
    return (LineWalk){.rest = outline_text(outline, span), .line = first_line - 1};
}

static inline bool line_walk_next(LineWalk *walk) {
    while (str_split(&walk->rest, '\n', &walk->text)) {
        walk->line++;
        walk->text = str_trim(walk->text);
        if (walk->text.size)
            return true;
    }
    return false;
}

/* A line of a comment without what closes the comment. */
static inline Str without_comment_end(Str text) {
    size_t closer = str_ends(text, "*/") ? 2 : 3 * (size_t)str_ends(text, "\"\"\"");
    return str_trim(str_slice(text, 0, text.size - closer));
}

/* Whether the token goes on past its first line, as a long string or a directive may. */
static inline bool token_spans_lines(const Outline *outline, const Token *token) {
    return token->line < outline->line_starts.count &&
           token->span.end > outline->line_starts.items[token->line];
}
