#include "support.h"

static const char source[] =
    "def outer(a):\n    # TODO: split\n    def inner():\n        return a\n    return inner\nx = f(1)\n";

static void test_round_trip(void **state) {
    Facts facts = measure_source("a.py", source), stored;
    (void)state;
    assert_true(facts_unpack(&stored, facts_pack(&facts, &test_arena)));
    assert_string_equal(describe_functions(&stored), "outer 1/0/0/1; outer.inner 1/0/0/0");
    assert_string_equal(facts_text(&stored, stored.todos.items[0].text), "TODO: split");
    assert_int_equal(stored.tokens.count, facts.tokens.count);
    assert_memory_equal(stored.tokens.items, facts.tokens.items, facts.tokens.count * sizeof(TokenCode));
}

static void test_every_truncation_is_refused(void **state) {
    Facts facts = measure_source("a.py", source), stored;
    Str packed = facts_pack(&facts, &test_arena);
    (void)state;
    for (size_t size = 0; size < packed.size; size++)
        assert_false(facts_unpack(&stored, (Str){arena_copy(&test_arena, packed.data, size), size}));
}

static void test_function_at_line(void **state) {
    const uint32_t expected[] = {0, 0, 1, 1, 0, NO_INDEX};
    Facts facts = measure_source("a.py", source);
    (void)state;
    for (uint32_t i = 0; i < COUNT(expected); i++)
        assert_int_equal(facts_function_at(&facts, i + 1), expected[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(test_round_trip), TEST(test_every_truncation_is_refused),
                                       TEST(test_function_at_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
