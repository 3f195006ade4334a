/* The bit-vector comparison is held to the plain table, and the index to linear growth. */
#include "support.h"

#include "analyzers/similar/search.h"
#include "base/buffer.h"

enum { ROUNDS = 400, LONGEST = 300, CROWD = 2000 };

static TokenRun random_tokens(uint64_t *seed, uint32_t kinds) {
    uint32_t count = 1 + next_random(seed, LONGEST);
    TokenCode *tokens = arena_new(&test_arena, TokenCode, count);
    for (uint32_t i = 0; i < count; i++)
        tokens[i] = code_of(CODE_FIXED, next_random(seed, kinds) << 19);
    return (TokenRun){tokens, count};
}

static size_t common_length(TokenRun a, TokenRun b) {
    size_t row[LONGEST + 1] = {0};
    for (uint32_t i = 0; i < a.count; i++) {
        size_t diagonal = 0;
        for (uint32_t j = 0; j < b.count; j++) {
            size_t above = row[j + 1];
            row[j + 1] = a.items[i] == b.items[j] ? diagonal + 1 : max_size(above, row[j]);
            diagonal = above;
        }
    }
    return row[b.count];
}

static void test_likeness_is_the_longest_common_subsequence(void **state) {
    Comparer *comparer = arena_new(&test_arena, Comparer, 1);
    uint64_t seed = 1;
    (void)state;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        TokenRun a = random_tokens(&seed, 1 + round / 4), b = random_tokens(&seed, 1 + round / 4);
        Wording left = wording_of(a, &test_arena), right = wording_of(b, &test_arena);
        assert_int_equal(likeness_of_tokens(comparer, &left, &right),
                         200 * common_length(a, b) / max_size(a.count + b.count, 1));
    }
}

static void test_a_crowd_has_few_candidates_each(void **state) {
    Buffer source = {.arena = &test_arena};
    (void)state;
    for (int i = 0; i < CROWD; i++)
        buffer_printf(&source, "def f(x):\n x.a(x.b, 1)\n x.c = x.d + x.e\n x.g[x.h] -= 2\n return x.own%d\n",
                      i);
    Facts facts = measure_source("a.py", buffer_str(&source).data);
    SimilarInput input = {.facts = &facts, .min_similarity = 0.8};
    SimilarSearch search = {.files = &input, .scratch = &test_arena};
    assert_int_equal(facts.sketches.count, CROWD);
    for (uint32_t i = 0; i < CROWD; i++)
        array_push(&test_arena, search.members, (Member){.sketch = &facts.sketches.items[i], .twin = i});
    assert_in_range(similar_candidates(&search).count, CROWD - 1, 50 * CROWD);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(test_likeness_is_the_longest_common_subsequence),
                                       TEST(test_a_crowd_has_few_candidates_each)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
