/* Each line is code if it has any, else a comment if it has any, else blank. */
#include "analyzers/analyzer.h"
#include "analyzers/metrics/line_walk.h"

enum { BLANK, COMMENT, CODE };

static void mark(uint8_t *kinds, LineWalk walk, uint8_t kind) {
    while (line_walk_next(&walk))
        kinds[walk.line] = kind;
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    LineCounts *counts = &facts->file.lines;
    counts->total = (uint32_t)outline->line_starts.count;
    uint8_t *kinds = arena_new(arena, uint8_t, counts->total + 1);
    for (size_t i = 0; i < outline->comments.count; i++) {
        Span comment = outline->comments.items[i];
        mark(kinds, line_walk(outline, comment, outline_line(outline, comment.start)), COMMENT);
    }
    for (size_t i = 0; i < outline->tokens.count; i++) {
        const Token *token = &outline->tokens.items[i];
        kinds[token->line] = CODE;
        if (token_spans_lines(outline, token))
            mark(kinds, line_walk(outline, token->span, token->line), CODE);
    }
    for (uint32_t line = 1; line <= counts->total; line++) {
        uint32_t start = outline->line_starts.items[line - 1];
        Span whole = {start,
                      line < counts->total ? outline->line_starts.items[line] : (uint32_t)outline->text.size};
        /* Text that a broken parse skipped has no token, and is code all the same. */
        if (kinds[line] == BLANK && str_trim(outline_text(outline, whole)).size)
            kinds[line] = CODE;
        counts->code += kinds[line] == CODE;
        counts->comment += kinds[line] == COMMENT;
    }
    counts->blank = counts->total - counts->code - counts->comment;
}

const Analyzer analyzer_lines = {.measure = measure};
