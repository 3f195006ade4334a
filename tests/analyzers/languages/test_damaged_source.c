/* Seeded token soup in every language: nothing may crash, and the facts must stay coherent. */
#include "support.h"

#include "base/buffer.h"
#include "engine/measure.h"

enum { ROUNDS = 400, LONGEST = 120 };

static const char pieces[] =
    "{|}|{|}|(|)|(|)|[|]|;|;|,|:|::|?|=|<|>|&&|*|~|...|->|=>|\n|\n  |\"s\"|'|/*|*/|//|#|@|1|a|b|f(a)|MACRO|MACRO(x)|int f(int a) {|"
    "if (a)|else|for|while (b)|do|switch (a)|case 1:|default|goto|return|try|catch (e)|struct|class A|enum|namespace|template|operator|"
    "requires|[](){|\n#if A\n|\n#else\n|\n#endif\n|\n#if 0\n|def f(self):|lambda|function|fn f()|func f()|match|import|TODO|assay-ignore|"
    "f'{|\"\"\"|\\|`|${|-|>>|<a>|</a>|new(|#[test]|typedef|[a = b ? c : d]";

static const struct Case {
    const char *path;
} cases[] = {{"a.c"},  {"a.cc"}, {"a.h"},    {"a.py"}, {"a.js"}, {"a.ts"}, {"a.tsx"},
             {"a.go"}, {"a.rs"}, {"a.java"}, {"a.kt"}, {"a.cs"}, {"a.rb"}};

static void check_coherence(const Facts *facts) {
    const LineCounts *lines = &facts->file.lines;
    assert_int_equal(lines->code + lines->comment + lines->blank, lines->total);
    for (size_t i = 0; i < facts->functions.count; i++) {
        const FunctionFacts *function = &facts->functions.items[i];
        assert_in_range(function->line, function->start_line, function->end_line);
        assert_in_range(function->end_line, 1, lines->total);
        assert_in_range(function->end_token, function->first_token, facts->tokens.count);
        assert_in_range(function->charged[CHARGE_FLAT_CYCLOMATIC], 1, function->cyclomatic);
    }
}

static void test_soup(void **state) {
    const struct Case *row = *state;
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        Array(Str) choices = {0};
        for (Str rest = str_of(pieces), piece; str_split(&rest, '|', &piece);)
            array_push(&test_arena, choices, piece);
        Buffer text = {.arena = &test_arena};
        for (uint32_t count = next_random(&seed, LONGEST); count > 0 && choices.items; count--) {
            buffer_add(&text, choices.items[next_random(&seed, choices.count)]);
            buffer_add_byte(&text, ' ');
        }
        WorkerMemory bench = {0};
        Facts facts;
        Error err;
        if (measure_bytes(&facts, (FileContents){buffer_str(&text), text.size},
                          (ReadOptions){language_hint(row->path), true}, &bench, &err))
            check_coherence(&facts);
        else
            assert_string_equal(err.message, STALL_MESSAGE);
        arena_free(&bench.scratch);
        arena_free(&bench.parser_heap);
        free_test_arena(NULL);
    }
}

int main(void) {
    return RUN_ROWS(test_soup, cases);
}
