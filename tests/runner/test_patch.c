#include "support.h"

#include "base/buffer.h"
#include "runner/patch/hunks.h"

#define HEAD "--- a/f\n+++ b/f\n"
#define BYTES(literal)                                                                                       \
    { literal, sizeof(literal) - 1 }

static const struct application {
    const char *name;
    Str before;
    const char *patch;
    Str after;
    const char *error;
} applications[] = {
    {"moved", BYTES("x\nx\na\nb\n"), HEAD "@@ -1,2 +1,2 @@\n a\n-b\n+c\n", BYTES("x\nx\na\nc\n")},
    {"the nearer of two", BYTES("a\nx\nx\nx\na\n"), HEAD "@@ -4 +4 @@\n-a\n+b\n", BYTES("a\nx\nx\nx\nb\n")},
    {"no context", BYTES("a\nb\n"), HEAD "@@ -1,0 +2 @@\n+x\n", BYTES("a\nx\nb\n")},
    {"CRLF file", BYTES("a\r\nb\r\n"), HEAD "@@ -1,2 +1,2 @@\n a\n-b\n+c\n", BYTES("a\r\nc\r\n")},
    {"CRLF patch", BYTES("a\nb\n"), "--- a/f\r\n+++ b/f\r\n@@ -1,2 +1,2 @@\r\n a\r\n-b\r\n+c\r\n",
     BYTES("a\nc\n")},
    {"a change of line ends", BYTES("a\r\n"), HEAD "@@ -1 +1 @@\n-a\r\n+a\n", BYTES("a\n")},
    {"byte order mark", BYTES("\xEF\xBB\xBFx\n"), HEAD "@@ -1 +1 @@\n-x\n+y\n", BYTES("\xEF\xBB\xBFy\n")},
    {"UTF-16", BYTES("\xFF\xFEx\0\r\0\n\0"), HEAD "@@ -1 +1 @@\n-x\n+é\n", BYTES("\xFF\xFE\xE9\0\r\0\n\0")},
    {"Latin-1", BYTES("\xE9\nx\n"), HEAD "@@ -1,2 +1,2 @@\n é\n-x\n+ü\n", BYTES("\xE9\n\xFC\n")},
    {"beyond Latin-1", BYTES("\xE9\n"), HEAD "@@ -1 +1 @@\n-é\n+€\n", .error = "ISO-8859-1"},
    {"stripped context, and prose around", BYTES("\na\n"),
     "Here:\n```diff\n" HEAD "@@ -1,2 +1,2 @@\n\n-a\n+b\n```\n", BYTES("\nb\n")},
    {"does not fit", BYTES("a\n"), HEAD "@@ -1 +1 @@\n-b\n+c\n", .error = "does not fit"},
    {"cut short", BYTES("a\nb\n"), HEAD "@@ -1,2 +1,2 @@\n a\n", .error = "cut short"},
    {"miscounted", BYTES("a\n"), HEAD "@@ -1 +1 @@\n-a\n+b\n+c\n", .error = "more lines"},
    {"far past the end", BYTES("a\n"), HEAD "@@ -99999999999,0 +1 @@\n+b\n", .error = "does not fit"},
    {"no hunk", BYTES("a\n"), HEAD, .error = "no change"},
    {"binary", BYTES("a\n"), "diff --git a/f b/f\nGIT binary patch\n", .error = "binary"},
};

static bool apply(Str *out, Str before, Str diff, Error *err) {
    Patch patch;
    return patch_parse(&patch, diff, &test_arena, err) &&
           hunks_apply(out, before, patch.files.items, &test_arena, err);
}

static void test_application(void **state) {
    const struct application *row = *state;
    Str after = {"", 0};
    Error err = {""};
    assert_int_equal(apply(&after, row->before, str_of(row->patch), &err), !row->error);
    assert_true(row->error ? strstr(err.message, row->error) != NULL : str_equal(after, row->after));
}

static Str random_text(uint64_t *seed) {
    static const char *const lines[] = {"a", "b", "c", "", "-- x", "++ y", "\\ z", "@@ -1 +1 @@"};
    Buffer text = {.arena = &test_arena};
    for (size_t count = next_random(seed, 30); count; count--)
        buffer_printf(&text, "%s\n", lines[next_random(seed, COUNT(lines))]);
    text.size -= text.size && next_random(seed, 4) == 0;
    return buffer_str(&text);
}

static void test_a_diff_applies_back(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        FileEdit edit = {"f", {MODE_PLAIN, random_text(&seed)}, {MODE_PLAIN, random_text(&seed)}};
        Str after = {"", 0};
        Error err = {""};
        Str diff;
        assert_true(edits_as_diff(&diff, (EditList){&edit, 1}, &test_arena, &err));
        assert_true(apply(&after, edit.before.bytes, diff, &err));
        assert_string_equal(after.data, edit.after.bytes.data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(test_a_diff_applies_back)};
    return RUN_ROWS(test_application, applications) + cmocka_run_group_tests(tests, NULL, NULL);
}
