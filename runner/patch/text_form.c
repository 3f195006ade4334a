#include "runner/patch/text_form.h"

#include "base/utf8.h"

enum { FIRST_PAIRED = 0x10000, HIGH_SURROGATES = 0xD800, LOW_SURROGATES = 0xDC00 };

static uint32_t unit_at(Str bytes, size_t at, TextForm form) {
    size_t high = form == FORM_UTF16_LITTLE;
    if (at + 2 > bytes.size)
        return 0;
    return (uint32_t)(unsigned char)bytes.data[at + high] << 8 | (unsigned char)bytes.data[at + 1 - high];
}

static Str from_utf16(Str bytes, TextForm form, Arena *arena) {
    Buffer text = {.arena = arena};
    for (size_t at = 2; at < bytes.size; at += 2) {
        uint32_t code_point = unit_at(bytes, at, form);
        at += utf16_join(&code_point, code_point, unit_at(bytes, at + 2, form)) ? 2 : 0;
        utf8_append(&text, code_point);
    }
    return buffer_str(&text);
}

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

static Str from_latin1(Str bytes, Arena *arena) {
    Buffer text = {.arena = arena};
    for (size_t at = 0; at < bytes.size; at++)
        utf8_append(&text, (unsigned char)bytes.data[at]);
    return buffer_str(&text);
}

Str text_unwrap(TextForm *form, Str bytes, Arena *arena) {
    *form = FORM_MARKED;
    if (str_starts(bytes, BYTE_ORDER_MARK))
        return str_from(bytes, strlen(BYTE_ORDER_MARK));
    *form = str_starts(bytes, "\xFF\xFE") ? FORM_UTF16_LITTLE : FORM_UTF16_BIG;
    if (*form == FORM_UTF16_LITTLE || str_starts(bytes, "\xFE\xFF")) {
        Str text = from_utf16(bytes, *form, arena), again;
        if (text_wrap(&again, text, *form, arena) && str_equal(again, bytes))
            return text;
    }
    *form = is_latin1(bytes) ? FORM_LATIN1 : FORM_PLAIN;
    return *form == FORM_LATIN1 ? from_latin1(bytes, arena) : bytes;
}

static void add_unit(Buffer *bytes, uint32_t unit, TextForm form) {
    buffer_add_byte(bytes, (char)(form == FORM_UTF16_BIG ? unit >> 8 : unit));
    buffer_add_byte(bytes, (char)(form == FORM_UTF16_BIG ? unit : unit >> 8));
}

static void add_code_point(Buffer *bytes, uint32_t code_point, TextForm form) {
    if (form == FORM_LATIN1) {
        buffer_add_byte(bytes, (char)code_point);
    } else if (code_point < FIRST_PAIRED) {
        add_unit(bytes, code_point, form);
    } else {
        add_unit(bytes, HIGH_SURROGATES + ((code_point - FIRST_PAIRED) >> 10), form);
        add_unit(bytes, LOW_SURROGATES + (code_point & 0x3FF), form);
    }
}

bool text_wrap(Str *out, Str text, TextForm form, Arena *arena) {
    Buffer bytes = {.arena = arena};
    if (form <= FORM_MARKED) {
        buffer_add(&bytes, str_of(form == FORM_MARKED ? BYTE_ORDER_MARK : ""));
        buffer_add(&bytes, text);
        text.size = 0;
    } else if (form != FORM_LATIN1) {
        add_unit(&bytes, 0xFEFF, form);
    }
    for (size_t size = 0; text.size; text = str_from(text, max_size(size, 1))) {
        uint32_t code_point = 0;
        size = utf8_decode(text, &code_point);
        if (form == FORM_LATIN1 && code_point > UINT8_MAX)
            return false;
        add_code_point(&bytes, size ? code_point : (unsigned char)text.data[0], form);
    }
    *out = buffer_str(&bytes);
    return true;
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
