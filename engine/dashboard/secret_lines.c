#include "engine/dashboard/secret_lines.h"

#include "base/buffer.h"

/* A key's body is runs of Base64. Headers, blank lines or wrapping may put a few lines between them. */
enum { LEAST_RUN = 16, MOST_GAP = 8 };

static bool has_marker(Str text) {
    return str_contains(text, "PRIVATE KEY") || str_contains(text, "PuTTY-User-Key-File");
}

static bool has_body(Str line) {
    size_t run = 0;
    for (size_t i = 0; i < line.size && run < LEAST_RUN; i++) {
        char c = line.data[i];
        run = is_lower(c) || is_upper(c) || is_digit(c) || c == '+' || c == '/' ? run + 1 : 0;
    }
    return run == LEAST_RUN;
}

static bool ends_key(Str line) {
    Str last = line;
    for (size_t at = str_find(last, "BEGIN"); at < last.size; at = str_find(last, "BEGIN"))
        last = str_from(last, at + 1);
    return has_marker(str_from(last, str_find(last, "END ")));
}

/* How many lines from the start of `rest`, which is a marker's line, belong to a key. 0 for a marker
 * with no body, as in code that reads keys. */
static size_t key_lines(Str rest) {
    size_t count = 0, last_body = 0;
    for (Str line; count <= last_body + MOST_GAP && str_split(&rest, '\n', &line);) {
        count++;
        last_body = has_body(line) ? count : last_body;
        if (ends_key(line))
            break;
    }
    return last_body ? count : 0;
}

Str withhold_secret_lines(Str text, const Facts *found, IndexList *withheld, Arena *arena) {
    if (!has_marker(text) && !secrets_touch(found, (Span){1, UINT32_MAX}))
        return text;
    Buffer kept = {.arena = arena};
    size_t left = 0;
    uint32_t number = 1;
    for (Str from = text, line; str_split(&text, '\n', &line); from = text, number++) {
        if (left == 0 && has_marker(line))
            left = key_lines(from);
        if (left || secrets_touch(found, (Span){number, number})) {
            array_push(arena, *withheld, number);
            left -= left > 0;
        } else {
            buffer_add(&kept, line);
        }
        buffer_add_byte(&kept, '\n');
    }
    return buffer_str(&kept);
}
