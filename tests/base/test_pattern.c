#include "support.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/pattern.h"

static const struct Case {
    const char *name, *patterns, *path;
    bool is_selected;
} cases[] = {
    {"a name matches at any depth", "*.c", "a/b/x.c", true},
    {"a star stops at a slash", "a/*.c", "a/b/x.c", false},
    {"a slash anchors", "/x.c", "a/x.c", false},
    {"a middle slash anchors", "a/b", "z/a/b/x.c", false},
    {"a folder selects what is in it", "b/", "a/b/c/x.c", true},
    {"a folder pattern skips a file", "b/", "a/b", false},
    {"leading stars", "**/b/x.c", "b/x.c", true},
    {"middle stars take no folder", "a/**/x.c", "a/x.c", true},
    {"middle stars take several", "a/**/c/x.c", "a/c/b/c/x.c", true},
    {"trailing stars need something inside", "a/**", "a", false},
    {"a class", "x[0-9].c", "x7.c", true},
    {"a negated class", "x[!0-9].c", "x7.c", false},
    {"an escaped star", "x\\*.c", "xy.c", false},
    {"the last pattern wins", "*.c\n!x.c", "x.c", false},
    {"a file comes back out of a folder", "a/\n!a/x.c", "a/x.c", false},
    {"an earlier negation loses", "!a/x.c\na/", "a/x.c", true},
    {"trailing spaces are dropped", "x.c  ", "x.c", true},
    {"a comment is no pattern", "#x.c", "#x.c", false},
    {"many stars stay quick", "**/a/**/a/**/a/**/a/**/b", "a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a/a",
     false},
};

static void test_selection(void **state) {
    const struct Case *row = *state;
    PatternList list = {0};
    Pattern pattern;
    for (Str rest = str_of(row->patterns), line; str_split(&rest, '\n', &line);)
        if (pattern_parse(&pattern, line))
            array_push(&test_arena, list, pattern);
    assert_int_equal(patterns_select(&list, row->path) > 0, row->is_selected);
}

static void test_paths(void **state) {
    (void)state;
    assert_string_equal(path_normalize(&test_arena, "./a//b/../../../c"), "../c");
    assert_string_equal(path_relative(&test_arena, "/a/b", "/a/bc/d"), "../bc/d");
    assert_string_equal(path_relative(&test_arena, "/a", "/"), "..");
    assert_null(path_below("/a/b", "/a/bc"));
}

static Str random_text(uint64_t *seed, const char *const *parts, size_t part_count) {
    Buffer text = {.arena = &test_arena};
    *seed = hash_mix(*seed, 0);
    for (size_t left = 1 + *seed % 6; left > 0; left--) {
        *seed = hash_mix(*seed, 0);
        buffer_printf(&text, "%s", parts[*seed % part_count]);
    }
    return buffer_str(&text);
}

static void test_an_index_changes_no_answer(void **state) {
    static const char *const glob_parts[] = {"a",   "b",   "A",    "ab",          ".c", "/",   "*", "?",
                                             "**/", "/**", "[ab]", "[[:alpha:]]", "[",  "\\a", "]", "[]a]"};
    static const char *const path_parts[] = {"a", "b", "A", "ab", ".c", "a/b", "b/a", "[", "]"};
    uint64_t seed = 1;
    size_t matches = 0;
    (void)state;
    for (int round = 0; round < 40; round++) {
        PatternList indexed = {0};
        for (Pattern pattern; indexed.count < 70;) {
            if (!pattern_parse(&pattern, random_text(&seed, glob_parts, COUNT(glob_parts))))
                continue;
            pattern.caseless = round % 2;
            array_push(&test_arena, indexed, pattern);
            if (indexed.count == 64)
                patterns_index(&indexed, &test_arena);
        }
        assert_non_null(indexed.index);
        PatternList plain = {indexed.items, indexed.count};
        for (int i = 0; i < 100; i++) {
            Str path = random_text(&seed, path_parts, COUNT(path_parts));
            IndexList expected = patterns_all_matches(&plain, path, i % 2, &test_arena);
            IndexList found = patterns_all_matches(&indexed, path, i % 2, &test_arena);
            assert_int_equal(found.count, expected.count);
            assert_ptr_equal(patterns_last_match(&indexed, path, i % 2),
                             expected.count ? &plain.items[array_last(expected)] : NULL);
            matches += found.count;
        }
    }
    assert_true(matches > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(test_paths), TEST(test_an_index_changes_no_answer)};
    return RUN_ROWS(test_selection, cases) + cmocka_run_group_tests(tests, NULL, NULL);
}
