/* The lines that hold a function's own code. A function inside it is measured by itself. */
#include "analyzers/analyzer.h"
#include "analyzers/metrics/line_walk.h"

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    uint32_t *last_counted = arena_new(arena, uint32_t, outline->functions.count);
    for (size_t i = 0; i < outline->tokens.count; i++) {
        const Token *token = &outline->tokens.items[i];
        if (token->function == NO_INDEX)
            continue;
        uint32_t *last = &last_counted[token->function];
        if (*last == token->line && !token_spans_lines(outline, token))
            continue;
        for (LineWalk walk = line_walk(outline, token->span, token->line); line_walk_next(&walk);
             *last = walk.line)
            facts->functions.items[token->function].code_lines += walk.line != *last;
        FunctionFacts *function = &facts->functions.items[token->function];
        if (token->line < function->line &&
            is_among(outline->text.data[outline->functions.items[token->function].span.start], "@#["))
            function->decorator_lines = function->code_lines;
    }
}

const Analyzer analyzer_function_length = {.measure = measure};
