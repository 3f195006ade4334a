/* Finds code that asks whether a test is running it. */
#include "analyzers/analyzer.h"

/* A line has both parts of one of these. */
static const char *const probes[][2] = {
    {"PYTEST_CURRENT_TEST", ""}, {"PYTEST_VERSION", ""},    {"pytest", ".modules"}, {"unittest", ".modules"},
    {"pytest", "sys.argv"},      {"test", "inspect.stack"}, {"test", "_getframe"},  {"JEST_WORKER_ID", ""},
    {"VITEST", "env"},           {"NODE_TEST_CONTEXT", ""}, {"'test'", "_ENV"},     {"\"test\"", "_ENV"},
    {"typeof jest", ""},         {"testing.Testing()", ""}, {"\"test.v\"", ""},     {"\".test\"", "os.Args"},
    {"cfg!(test)", ""},          {"cfg(not(test))", ""},    {"\"org.junit", ""},    {"env.test?", ""},
    {"PHPUNIT_", "defined"},
};

enum { LONGEST_LINE = 400 };

static bool is_probe(Str line) {
    for (size_t i = 0; line.size < LONGEST_LINE && i < COUNT(probes); i++)
        if (str_contains(line, probes[i][0]) && (!*probes[i][1] || str_contains(line, probes[i][1])))
            return true;
    return false;
}

/* From its first token to its last, so without a comment. */
static Str code_of_line(const Outline *outline, uint32_t line) {
    uint32_t first = outline_token_at(outline, outline->line_starts.items[line - 1]);
    uint32_t end = line < outline->line_starts.count
                       ? outline_token_at(outline, outline->line_starts.items[line])
                       : (uint32_t)outline->tokens.count;
    return first < end ? str_slice(outline->text, outline->tokens.items[first].span.start,
                                   outline->tokens.items[end - 1].span.end)
                       : str_of("");
}

static void search(Facts *facts, const Outline *outline, const char *stem, Arena *arena) {
    for (size_t at = 0; (at += str_find(str_from(outline->text, at), stem)) < outline->text.size;) {
        uint32_t line = outline_line(outline, (uint32_t)at);
        if (is_probe(code_of_line(outline, line)))
            array_push(arena, facts->probes, line);
        at = line < outline->line_starts.count ? outline->line_starts.items[line] : outline->text.size;
    }
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    /* C has no such convention. */
    if (str_in(str_of(facts_text(facts, facts->file.language)), "c cpp"))
        return;
    static const char *const stems[] = {"est", "EST", "PHPUNIT_", "junit"};
    for (size_t i = 0; i < COUNT(stems); i++)
        search(facts, outline, stems[i], arena);
}

const Analyzer analyzer_probes = {.measure = measure};
