#include "analyzers/suppressions/comment_reach.h"

enum { LONGEST_STATEMENT = 200000 };

/* Whether the line that starts with `token` goes on with the statement whose previous line started with
 * `leader`. */
static bool continues(const Outline *outline, size_t token, size_t leader, uint32_t indent) {
    Str word = outline_text(outline, outline->tokens.items[token].span);
    bool follows_decorator =
        str_in(outline_text(outline, outline->tokens.items[leader].span), "@ # template");
    return outline_token_indent(outline, token) > indent || follows_decorator ||
           str_in(
               word,
               "{ else elif elsif elseif except catch finally end when in rescue ensure then do fi done esac");
}

static uint32_t last_line_of(const Outline *outline, size_t token) {
    return outline_line(outline, outline->tokens.items[token].span.end - 1);
}

uint32_t statement_end(const Outline *outline, size_t first) {
    const Token *tokens = outline->tokens.items;
    uint32_t indent = outline_token_indent(outline, first), function = tokens[first].function;
    if (function != NO_INDEX && outline->functions.items[function].span.start == tokens[first].span.start)
        return outline_line(outline, outline->functions.items[function].span.end - 1);
    size_t at = first + 1, leader = first, end = min_size(outline->tokens.count, first + LONGEST_STATEMENT);
    for (int depth = outline_bracket_step(outline, first); at < end && depth >= 0; at++) {
        if (depth == 0 && tokens[at].line > last_line_of(outline, at - 1)) {
            if (!continues(outline, at, leader, indent))
                break;
            leader = at;
        }
        depth += outline_bracket_step(outline, at);
    }
    return last_line_of(outline, at - 1);
}

bool comment_trails_code(const Outline *outline, Span comment) {
    size_t next = outline_token_at(outline, comment.start);
    /* Between JSX children, a comment stands in braces of its own. */
    if (outline_token_is(outline, next - 1, '{') && outline_token_is(outline, next, '}') &&
        outline->tokens.items[next - 1].span.end == comment.start)
        next--;
    return next > 0 && last_line_of(outline, next - 1) == outline_line(outline, comment.start);
}

uint32_t comment_reach(const Outline *outline, Span comment, uint32_t line) {
    size_t next = outline_token_at(outline, comment.end);
    next += outline_token_is(outline, next - 1, '{') && outline_token_is(outline, next, '}') &&
            outline->tokens.items[next].span.start == comment.end;
    return comment_trails_code(outline, comment) || next >= outline->tokens.count
               ? line
               : statement_end(outline, next);
}
