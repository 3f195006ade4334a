/* The shortcuts in searching text and numbers give the answers of the plain way. */
#include "base/array.h"
#include "support.h"

enum { ROUNDS = 2000, LONGEST = 300 };

static Str random_text(uint64_t *seed, uint32_t longest, const char *alphabet) {
    size_t size = next_random(seed, longest + 1);
    char *text = arena_alloc(&test_arena, size + 1, 1);
    for (size_t i = 0; i < size; i++)
        text[i] = alphabet[next_random(seed, (uint32_t)strlen(alphabet))];
    return (Str){text, size};
}

static void test_find_agrees_with_strstr(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        Str text = random_text(&seed, LONGEST, "ab"), needle = random_text(&seed, 9, "ab");
        const char *found = strstr(text.data, needle.data);
        assert_int_equal(str_find(text, needle.data), found ? (size_t)(found - text.data) : text.size);
    }
}

static void test_only_whole_words_are_in_a_list(void **state) {
    (void)state;
    const char *const members[] = {"a", "bc", "def"}, *const others[] = {"", "b", "c", "a bc", "de", "defg"};
    for (size_t i = 0; i < COUNT(members); i++)
        assert_true(str_in(str_of(members[i]), "a bc def"));
    for (size_t i = 0; i < COUNT(others); i++)
        assert_false(str_in(str_of(others[i]), "a bc def"));
    assert_false(str_in(str_of(""), ""));
}

static void test_counting_agrees_with_a_scan(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int round = 0; round < ROUNDS; round++) {
        uint32_t count = next_random(&seed, 20), key = next_random(&seed, 25), expected = 0;
        uint32_t *values = arena_new(&test_arena, uint32_t, count);
        for (uint32_t i = 0; i < count; i++) {
            values[i] = (i ? values[i - 1] : 0) + next_random(&seed, 3);
            expected += values[i] <= key;
        }
        assert_int_equal(count_at_most(values, count, key), expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(test_find_agrees_with_strstr),
                                       TEST(test_only_whole_words_are_in_a_list),
                                       TEST(test_counting_agrees_with_a_scan)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
