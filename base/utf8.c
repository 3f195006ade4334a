#include "base/utf8.h"

#include <utf8proc.h>

static bool is_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

size_t utf8_decode(Str text, uint32_t *code_point) {
    utf8proc_int32_t value = 0;
    *code_point = (unsigned char)text.data[0];
    if (*code_point < 0x80)
        return 1;
    utf8proc_ssize_t size =
        utf8proc_iterate((const utf8proc_uint8_t *)text.data, (utf8proc_ssize_t)text.size, &value);
    if (size < 0)
        return 0;
    *code_point = (uint32_t)value;
    return (size_t)size;
}

void utf8_append(Buffer *buffer, uint32_t code_point) {
    buffer->size += (size_t)utf8proc_encode_char((utf8proc_int32_t)code_point,
                                                 (utf8proc_uint8_t *)buffer_reserve(buffer, 4));
}

size_t utf8_length(Str text) {
    size_t length = 0;
    for (size_t i = 0; i < text.size; i++)
        length += !is_continuation(text.data[i]);
    return length;
}

Str utf8_prefix(Str text, size_t size) {
    if (size >= text.size)
        return text;
    while (size > 0 && is_continuation(text.data[size]))
        size--;
    return str_slice(text, 0, size);
}

bool is_control_code(uint32_t code_point) {
    return code_point < 0x20 || (code_point >= 0x7F && code_point <= 0x9F) ||
           (code_point >= 0x2028 && code_point <= 0x202E) || (code_point >= 0x2066 && code_point <= 0x2069);
}
