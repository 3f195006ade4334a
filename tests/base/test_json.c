#include "support.h"

#include "base/json.h"

static const struct Case {
    const char *name, *text, *error_start;
} mistakes[] = {
    {"empty", " // nothing\n", "f:1:1: the file is empty"},
    {"duplicate key", "{\"a\": 1,\n \"a\": 2}", "f:2:2: duplicate key \"a\", first given on line 1"},
    {"a duplicate in another spelling", "{\"a\": [1], \"\\u0061\": {}}", "f:1:12: duplicate key"},
    {"missing comma", "{\"a\": 1\n \"b\": 2}", "f:2:2: expected a comma or }"},
    {"single quotes", "{'a': 1}", "f:1:2: expected straight double quotes"},
    {"columns count code points", "[\"\xC3\xA9\", x]", "f:1:7: expected a value"},
    {"cut short", "{\"a\": [1,", "f:1:10: expected more"},
    {"open string", "[\"a\n]", "f:1:2: this string is never closed"},
    {"open comment", "{} /* x", "f:1:4: this comment is never closed"},
    {"a Windows path", "[\"a\\xb\"]", "f:1:5: expected a known escape"},
    {"NUL in a string", "[\"\\u0000\"]", "f:1:2: a string cannot hold"},
    {"not finite", "[1e999]", "f:1:2: expected a finite"},
    {"text after the end", "{} {}", "f:1:4: expected the end of the file"},
};

static void test_mistake(void **state) {
    const struct Case *row = *state;
    const Json *root = NULL;
    Error err;
    assert_false(json_parse(&root, str_of(row->text), "f", &test_arena, &err));
    err.message[strlen(row->error_start)] = '\0';
    assert_string_equal(err.message, row->error_start);
}

static void test_comments_and_trailing_commas(void **state) {
    const Json *root = NULL;
    Error err;
    (void)state;
    assert_true(json_parse(
        &root, str_of("{ // c\n\"a\": [-2.5, /* d */ \"//\\ud83d\\ude00\",], \"b\": {\"a\": true},}"), "f",
        &test_arena, &err));
    const Json *first = json_member(root, "a")->first;
    assert_true(first->number == -2.5);
    assert_string_equal(first->next->string, "//\xF0\x9F\x98\x80");
    assert_int_equal(json_member(json_member(root, "b"), "a")->type, JSON_BOOLEAN);
}

static void test_depth_is_limited(void **state) {
    enum { DEPTH = 100000 };
    const Json *root = NULL;
    Error err;
    (void)state;
    Str text = {memset(arena_take(&test_arena, DEPTH), '[', DEPTH), DEPTH};
    assert_false(json_parse(&root, text, "f", &test_arena, &err));
    assert_non_null(strstr(err.message, "more than 64 levels"));
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(test_comments_and_trailing_commas), TEST(test_depth_is_limited)};
    return RUN_ROWS(test_mistake, mistakes) + cmocka_run_group_tests(tests, NULL, NULL);
}
