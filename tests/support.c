#include "support.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/hash.h"
#include "engine/measure.h"

Arena test_arena;
static WorkerMemory bench;

int free_test_arena(void **state) {
    (void)state;
    arena_free(&test_arena);
    arena_free(&bench.scratch);
    arena_free(&bench.parser_heap);
    return 0;
}

int run_rows(const char *group, CMUnitTestFunction test, const void *rows, size_t count, size_t row_size) {
    struct CMUnitTest *tests = memory_zeroed(count, sizeof *tests);
    for (size_t i = 0; i < count; i++) {
        const char *const *row = (const void *)((const char *)rows + i * row_size);
        tests[i] = (struct CMUnitTest){
            .name = *row, .test_func = test, .teardown_func = free_test_arena, .initial_state = (void *)row};
    }
    int failures = _cmocka_run_group_tests(group, tests, count, NULL, NULL);
    free(tests);
    return failures;
}

Facts measure_source(const char *path, const char *source) {
    Facts facts;
    Error err = {""};
    bool measured = measure_bytes(&facts, (FileContents){str_of(source), strlen(source)},
                                  (ReadOptions){language_hint(path), true}, &bench, &err);
    assert_string_equal(err.message, "");
    assert_true(measured);
    return facts;
}

const char *describe_functions(const Facts *facts) {
    Buffer text = {.arena = &test_arena};
    for (size_t i = 0; i < facts->functions.count; i++) {
        const FunctionFacts *function = &facts->functions.items[i];
        buffer_printf(&text, "%s%s %u/%u/%u/%u", i ? "; " : "", facts_text(facts, function->qualified_name),
                      function->cyclomatic, function->cognitive, function->nesting, function->parameters);
    }
    return buffer_str(&text).data;
}

uint32_t next_random(uint64_t *state, size_t bound) {
    *state = hash_mix(*state, 0);
    return (uint32_t)(*state % bound);
}

Str mutated(Str text, uint64_t *random) {
    enum { LONGEST_EDIT = 24 };
    size_t from = next_random(random, text.size + 1), to = next_random(random, text.size + 1);
    Buffer result = {.arena = &test_arena};
    buffer_add(&result, str_slice(text, 0, to));
    buffer_add(&result, str_slice(text, from, min_size(text.size, from + next_random(random, LONGEST_EDIT))));
    buffer_add(&result, str_from(text, min_size(text.size, to + next_random(random, LONGEST_EDIT))));
    return buffer_str(&result);
}

void test_functions(void **state) {
    const FunctionCase *row = *state;
    Facts facts = measure_source(row->path, row->source);
    assert_string_equal(describe_functions(&facts), row->functions);
    assert_int_equal(facts.file.parse_errors, 0);
}
