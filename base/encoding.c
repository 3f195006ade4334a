#include "base/encoding.h"

#include <errno.h>
#include <iconv.h>

#include "base/memory.h"
#include "base/utf8.h"

enum { SAMPLE_SIZE = 8000, END_OF_FILE_MARK = 0x1A, ESCAPE = 0x1B };

Encoding encoding_of(Str bytes) {
    static const Encoding marked[] = {{"UTF-8", {UTF8_MARK, 3}, 1},
                                      {"UTF-32LE", {"\xFF\xFE\0\0", 4}, 4},
                                      {"UTF-32BE", {"\0\0\xFE\xFF", 4}, 4},
                                      {"UTF-16LE", {"\xFF\xFE", 2}, 2},
                                      {"UTF-16BE", {"\xFE\xFF", 2}, 2}};
    for (size_t i = 0; i < COUNT(marked); i++)
        if (str_equal(str_slice(bytes, 0, min_size(bytes.size, marked[i].mark.size)), marked[i].mark))
            return marked[i];
    return (Encoding){"UTF-8", {"", 0}, 1};
}

/* Converts as much as it can, and takes that off `*input`. Returns 0 or the errno value that stopped it. */
static int convert(Buffer *output, const char *to, Str *input, const char *from) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return errno;
    char *in = (char *)input->data, chunk[4096];
    int code = E2BIG;
    while (code == E2BIG) {
        char *out = chunk;
        size_t room = sizeof chunk;
        code = iconv(converter, &in, &input->size, &out, &room) == SIZE_MAX ? errno : 0;
        buffer_add(output, (Str){chunk, sizeof chunk - room});
    }
    input->data = in;
    iconv_close(converter);
    return code;
}

size_t encoding_read(Buffer *text, Str bytes, Encoding encoding) {
    while (convert(text, "UTF-8", &bytes, encoding.name) == EILSEQ) {
        utf8_append(text, UTF8_REPLACEMENT);
        bytes = str_from(bytes, min_size(encoding.unit, bytes.size));
    }
    return bytes.size;
}

bool encoding_write(Buffer *bytes, Str text, Encoding encoding) {
    buffer_add(bytes, encoding.mark);
    return convert(bytes, encoding.name, &text, "UTF-8") == 0;
}

static Str as_utf8(Str bytes, Arena *arena) {
    Encoding encoding = encoding_of(bytes);
    Buffer text = {.arena = arena};
    bytes = str_from(bytes, encoding.mark.size);
    if (encoding.unit == 1)
        return bytes;
    encoding_read(&text, bytes, encoding);
    return buffer_str(&text);
}

static bool starts_with_ascii_word(Str bytes) {
    uint64_t word = UINT64_MAX;
    if (bytes.size >= sizeof word)
        memcpy(&word, bytes.data, sizeof word);
    return (word & 0x8080808080808080U) == 0;
}

static bool is_clean(Str bytes) {
    if (bytes.size == 0)
        return true;
    if (bytes.data[bytes.size - 1] != '\n' || memchr(bytes.data, '\r', bytes.size) ||
        memchr(bytes.data, 0, bytes.size))
        return false;
    uint32_t code_point = 0;
    for (size_t at = 0, size = 0; at < bytes.size; at += size) {
        Str rest = str_from(bytes, at);
        size = starts_with_ascii_word(rest) ? sizeof(uint64_t) : utf8_decode(rest, &code_point);
        if (size == 0)
            return false;
    }
    return true;
}

Str text_decode(Str bytes, Arena *arena) {
    Str rest = as_utf8(bytes, arena);
    if (is_clean(rest))
        return rest;
    Buffer text = {.arena = arena};
    buffer_reserve(&text, rest.size + 1);
    rest.size -= rest.data[rest.size - 1] == END_OF_FILE_MARK;
    for (uint32_t code_point = 0, previous = 0; rest.size; previous = code_point) {
        rest = str_from(rest, max_size(utf8_decode(rest, &code_point), 1));
        if (code_point == '\r')
            buffer_add_byte(&text, '\n');
        else if (code_point != '\n' || previous != '\r')
            utf8_append(&text, code_point ? code_point : ' ');
    }
    if (text.size && text.data[text.size - 1] != '\n')
        buffer_add_byte(&text, '\n');
    return buffer_str(&text);
}

bool text_is_binary(Str bytes) {
    Arena scratch = {0};
    Str sample = as_utf8(str_slice(bytes, 0, min_size(bytes.size, SAMPLE_SIZE)), &scratch);
    bool has_zero = sample.size && memchr(sample.data, 0, sample.size);
    size_t controls = 0;
    for (size_t i = 0; has_zero && i < sample.size; i++)
        controls +=
            (unsigned char)sample.data[i] < ' ' && sample.data[i] != ESCAPE && !is_space(sample.data[i]);
    arena_free(&scratch);
    /* One stray NUL in a string must not hide a source file from review. */
    return (controls > 1 && controls * 25 > sample.size) || text_lacks_mark(bytes);
}

/* Source starts with an ASCII character, and no text has a code unit of 0. */
bool text_lacks_mark(Str bytes) {
    if (bytes.size < 4 || (bytes.data[0] && bytes.data[1]) || (bytes.data[0] | bytes.data[1]) & 0x80)
        return false;
    for (size_t at = 0; at + 1 < min_size(bytes.size, SAMPLE_SIZE); at += 2)
        if (!bytes.data[at] && !bytes.data[at + 1])
            return false;
    return true;
}
