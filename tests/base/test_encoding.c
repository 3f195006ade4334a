#include "support.h"

#include "base/encoding.h"

#define BYTES(text)                                                                                          \
    { text, sizeof(text) - 1 }

static const struct Case {
    const char *name;
    Str bytes;
    const char *text;
} cases[] = {
    {"empty", BYTES(""), ""},
    {"only a mark", BYTES("\xEF\xBB\xBF"), ""},
    {"UTF-8 with a mark", BYTES("\xEF\xBB\xBFx\n"), "x\n"},
    {"CRLF", BYTES("x\r\n\r\ny\r\n"), "x\n\ny\n"},
    {"CR", BYTES("x\r\ry\r"), "x\n\ny\n"},
    {"CR before CRLF is a line, as for compilers", BYTES("x\r\r\ny"), "x\n\ny\n"},
    {"no last newline", BYTES("x"), "x\n"},
    {"Latin-1", BYTES("\xE9t\xE9\n"), "\xC3\xA9t\xC3\xA9\n"},
    {"an overlong form is Latin-1", BYTES("\xC0\xAF\n"), "\xC3\x80\xC2\xAF\n"},
    {"UTF-16 LE", BYTES("\xFF\xFEx\0\r\0\n\0"), "x\n"},
    {"UTF-16 BE with a pair", BYTES("\xFE\xFF\xD8\x3D\xDE\x00"), "\xF0\x9F\x98\x80\n"},
    {"a stray NUL beside a line break", BYTES("int xy;\n\0int y;\n"), "int xy;\n int y;\n"},
    {"UTF-16 with a lone surrogate", BYTES("\xFF\xFE\x3D\xD8x\0"), "\xEF\xBF\xBDx\n"},
    {"UTF-32", BYTES("\xFF\xFE\0\0x\0\0\0"), "x\n"},
    {"a DOS end-of-file mark", BYTES("x\r\n\x1A"), "x\n"},
    {"one stray NUL", BYTES("int x;\0int y;\n"), "int x; int y;\n"},
};

static void test_decoding(void **state) {
    const struct Case *row = *state;
    assert_false(text_is_binary(row->bytes));
    assert_string_equal(str_copy(&test_arena, text_decode(row->bytes, &test_arena)), row->text);
}

static void test_binary(void **state) {
    (void)state;
    assert_true(text_lacks_mark((Str)BYTES("#\0\x2D\x4E\x87\x65\x00\x4E\n\0")));
    assert_true(text_lacks_mark((Str)BYTES("\0x\0=\0y\0\n")));
    assert_false(text_lacks_mark((Str)BYTES("G\0\x11\x10\0\0\x42")));
    assert_true(text_is_binary((Str)BYTES("\177ELF\2\1\1\0\0\0\0\0\0\0\0\0\3\0>\0\1\0\0\0")));
}

/* Clean text is checked several bytes at a time. */
static void test_a_stray_byte_is_mended_at_every_offset(void **state) {
    (void)state;
    for (size_t at = 0; at < 20; at++) {
        char text[] = "abcdefghijklmnopqrst\n";
        text[at] = '\xE9';
        assert_null(memchr(text_decode(str_of(text), &test_arena).data, 0xE9, strlen(text)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(test_binary), TEST(test_a_stray_byte_is_mended_at_every_offset)};
    return RUN_ROWS(test_decoding, cases) + cmocka_run_group_tests(tests, NULL, NULL);
}
