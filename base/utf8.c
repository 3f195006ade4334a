#include "base/utf8.h"

static bool is_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

static bool is_scalar(uint32_t code_point) {
    return code_point < 0xD800 || (code_point > 0xDFFF && code_point <= 0x10FFFF);
}

size_t utf8_decode(Str text, uint32_t *code_point) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    uint32_t value = (unsigned char)text.data[0];
    *code_point = value;
    if (value < 0x80)
        return 1;
    size_t size = 2U + (value >= 0xE0) + (value >= 0xF0);
    if (value < 0xC2 || value > 0xF4 || size > text.size)
        return 0;
    value &= 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if (!is_continuation(text.data[i]))
            return 0;
        value = value << 6 | (text.data[i] & 0x3FU);
    }
    if (value < smallest[size] || !is_scalar(value))
        return 0;
    *code_point = value;
    return size;
}

void utf8_append(Buffer *buffer, uint32_t code_point) {
    static const uint32_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    if (!is_scalar(code_point))
        code_point = UTF8_REPLACEMENT;
    unsigned more = 0U + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    buffer_add_byte(buffer, (char)(lead[more] | code_point >> (6 * more)));
    while (more-- > 0)
        buffer_add_byte(buffer, (char)(0x80 | (code_point >> (6 * more) & 0x3F)));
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

bool utf16_join(uint32_t *code_point, uint32_t high, uint32_t low) {
    if (high >> 10 != 0xD800 >> 10 || low >> 10 != 0xDC00 >> 10)
        return false;
    *code_point = 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF));
    return true;
}

bool is_control_code(uint32_t code_point) {
    return code_point < 0x20 || (code_point >= 0x7F && code_point <= 0x9F) ||
           (code_point >= 0x2028 && code_point <= 0x202E) || (code_point >= 0x2066 && code_point <= 0x2069);
}
