/* Test code inside a file that is not a test, such as Rust's `#[cfg(test)] mod tests`. */
#include "analyzers/analyzer.h"
#include "analyzers/metrics/line_walk.h"

static uint32_t count_code_lines(const Outline *outline, Span span) {
    uint32_t count = 0, last = 0, end = outline_token_at(outline, span.end);
    for (uint32_t i = outline_token_at(outline, span.start); i < end; i++) {
        const Token *token = &outline->tokens.items[i];
        for (LineWalk walk = line_walk(outline, token->span, token->line); line_walk_next(&walk);
             last = walk.line)
            count += walk.line != last;
    }
    return count;
}

/* The index in `facts->tokens` of the first one on or after `line`. */
static uint32_t first_token_from(const Facts *facts, size_t *cursor, uint32_t line) {
    while (*cursor < facts->token_lines.count && facts->token_lines.items[*cursor].line < line)
        ++*cursor;
    return *cursor < facts->token_lines.count ? facts->token_lines.items[*cursor].first_token
                                              : (uint32_t)facts->tokens.count;
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    size_t function = 0, cursor = 0;
    uint32_t lines = 0;
    for (size_t i = 0; i < outline->tests.count; i++) {
        Span test = outline->tests.items[i];
        for (;
             function < outline->functions.count && outline->functions.items[function].span.start < test.end;
             function++)
            facts->functions.items[function].is_test =
                span_holds(test, outline->functions.items[function].span.start);
        lines += count_code_lines(outline, test);
        uint32_t start = first_token_from(facts, &cursor, outline_line(outline, test.start));
        uint32_t end = first_token_from(facts, &cursor, outline_line(outline, test.end - 1) + 1);
        array_push(arena, facts->test_tokens, (Span){start, end});
    }
    facts->file.test_lines = (uint32_t)min_size(lines, facts->file.lines.code); /* two can share a line */
}

const Analyzer analyzer_test_code = {.measure = measure};
