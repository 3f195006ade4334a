#include "report/formats/text_parts.h"
#include "report/wording.h"

static const char *coverage_cells(const ReviewFile *file, size_t function, Arena *arena) {
    StatementCounts statements = coverage_of_function(&file->coverage, function);
    if (statements.total == 0)
        return file->coverage.functions ? "        -       -" : "";
    return arena_printf(arena, " %7.0f%% %7.1f", floor(coverage_percent(statements)),
                        coverage_crap(statements, file->facts->functions.items[function].cyclomatic));
}

static void print_file(Terminal *terminal, const ReviewFile *file) {
    const Facts *facts = file->facts;
    const LineCounts *lines = &facts->file.lines;
    terminal_print(terminal, STYLE_BOLD, "%s", file->path);
    terminal_line(terminal, STYLE_DIM, "  %s, %s: %u code, %u comment, %u blank, %u duplicated",
                  file->language, count_text(&terminal->arena, lines->total, "line"), lines->code,
                  lines->comment, lines->blank, file_duplicated_lines(file));
    if (facts->functions.count)
        terminal_line(
            terminal, STYLE_DIM,
            "   line  cyclomatic  cognitive  nesting  parameters  lines   volume  maintainability%s  function",
            file->coverage.functions ? "  covered    crap" : "");
    for (size_t i = 0; i < facts->functions.count; i++) {
        const FunctionFacts *function = &facts->functions.items[i];
        terminal_line(terminal, STYLE_PLAIN, "%7u %11u %10u %8u %11u %6u %8.0f %16.0f%s  %s", function->line,
                      function->cyclomatic, function->cognitive, function->nesting, function->parameters,
                      function->code_lines, function->halstead_volume, function->maintainability_index,
                      coverage_cells(file, i, &terminal->arena), facts_text(facts, function->qualified_name));
    }
    terminal_end_line(terminal);
}

void print_numbers(Terminal *terminal, const Review *review) {
    for (size_t i = 0; i < review->files.count; i++)
        if (review_lists_file(review, &review->files.items[i]))
            print_file(terminal, &review->files.items[i]);
}
