#include "runner/patch/quoting.h"

#include "base/buffer.h"

static const char letters[] = "abtnvfr", controls[] = "\a\b\t\n\v\f\r";

const char *text_unescaped(Str text, Arena *arena) {
    Buffer plain = {.arena = arena};
    for (size_t at = 0; at < text.size; at++) {
        char byte = text.data[at];
        if (byte == '\\' && at + 3 < text.size && is_digit(text.data[at + 1])) {
            byte =
                (char)((text.data[at + 1] & 7) << 6 | (text.data[at + 2] & 7) << 3 | (text.data[at + 3] & 7));
            at += 3;
        } else if (byte == '\\' && at + 1 < text.size) {
            byte = text.data[++at];
            const char *letter = byte ? strchr(letters, byte) : NULL;
            if (letter)
                byte = controls[letter - letters];
        }
        buffer_add_byte(&plain, byte);
    }
    return buffer_str(&plain).data;
}

const char *name_unquoted(Str name, Arena *arena) {
    bool is_quoted = name.size >= 2 && str_starts(name, "\"") && str_ends(name, "\"");
    return is_quoted ? text_unescaped(str_slice(name, 1, name.size - 1), arena) : str_copy(arena, name);
}

const char *name_quoted(const char *prefix, const char *name, Arena *arena) {
    Buffer text = {.arena = arena};
    for (const char *at = name; *at; at++)
        buffer_printf(&text, (unsigned char)*at < ' ' || strchr("\"\\\x7f", *at) ? "\\%03o" : "%c",
                      (unsigned char)*at);
    return arena_printf(arena, text.size == strlen(name) ? "%s%s" : "\"%s%s\"", prefix,
                        buffer_str(&text).data);
}
