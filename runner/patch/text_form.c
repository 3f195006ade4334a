#include "runner/patch/text_form.h"

#include "base/utf8.h"

const Encoding encoding_latin1 = {"ISO-8859-1", {"", 0}, 1};

/* It has bytes above ASCII, and none of them make up UTF-8. */
static bool is_latin1(Str bytes) {
    bool has_stray = false;
    for (size_t at = 0; at < bytes.size; at++) {
        uint32_t code_point = 0;
        if (bytes.data[at] & 0x80 && utf8_decode(str_from(bytes, at), &code_point))
            return false;
        has_stray |= (bytes.data[at] & 0x80) != 0;
    }
    return has_stray;
}

static bool is_utf8(Encoding encoding) {
    return strcmp(encoding.name, "UTF-8") == 0;
}

Str text_unwrap(Encoding *encoding, Str bytes, Arena *arena) {
    Buffer text = {.arena = arena};
    Str again;
    *encoding = encoding_of(bytes);
    if (!encoding->mark.size && is_latin1(bytes))
        *encoding = encoding_latin1;
    if (is_utf8(*encoding))
        return str_from(bytes, encoding->mark.size);
    encoding_read(&text, str_from(bytes, encoding->mark.size), *encoding);
    if (text_wrap(&again, buffer_str(&text), *encoding, arena) && str_equal(again, bytes))
        return buffer_str(&text);
    *encoding = encoding_of(str_of(""));
    return bytes;
}

bool text_wrap(Str *out, Str text, Encoding encoding, Arena *arena) {
    Buffer bytes = {.arena = arena};
    bool ok = encoding_write(&bytes, is_utf8(encoding) ? str_of("") : text, encoding);
    if (is_utf8(encoding))
        buffer_add(&bytes, text); /* with any invalid bytes */
    *out = buffer_str(&bytes);
    return ok;
}

LineList text_lines(Str text, Arena *arena) {
    LineList lines = {0};
    while (text.size) {
        const char *end = memchr(text.data, '\n', text.size);
        size_t size = end ? (size_t)(end - text.data) + 1 : text.size;
        array_push(arena, lines, str_slice(text, 0, size));
        text = str_from(text, size);
    }
    return lines;
}

Str line_without_end(Str line) {
    line.size -= str_ends(line, "\n");
    line.size -= str_ends(line, "\r");
    return line;
}
