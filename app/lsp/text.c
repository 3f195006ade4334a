#include "app/lsp/text.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/path.h"
#include "base/utf8.h"

enum { FIRST_PAIRED = 0x10000 };

Lines lines_of(Str text, bool counts_bytes, Arena *arena) {
    Lines lines = {text, .counts_bytes = counts_bytes};
    array_push(arena, lines.line_starts, 0);
    for (size_t at = 0; at < text.size; at++)
        if (text.data[at] == '\n' || (text.data[at] == '\r' && !str_starts(str_from(text, at + 1), "\n")))
            array_push(arena, lines.line_starts, (uint32_t)at + 1);
    return lines;
}

Str lines_text(const Lines *lines, uint32_t line) {
    const IndexList *starts = &lines->line_starts;
    if (line >= starts->count)
        return str_from(lines->text, lines->text.size);
    Str text = str_slice(lines->text, starts->items[line],
                         line + 1 < starts->count ? starts->items[line + 1] : lines->text.size);
    while (text.size && is_among(text.data[text.size - 1], "\r\n"))
        text.size--;
    return text;
}

/* Takes a code point off `*text`, and returns the characters that it counts for. */
static uint32_t take_character(Str *text, bool counts_bytes) {
    uint32_t code_point = 0;
    size_t size = max_size(utf8_decode(*text, &code_point), 1);
    *text = str_from(*text, size);
    return counts_bytes ? (uint32_t)size : 1 + (code_point >= FIRST_PAIRED);
}

size_t lines_offset(const Lines *lines, Position position) {
    Str rest = lines_text(lines, position.line);
    for (uint32_t character = 0; rest.size && character < position.character;)
        character += take_character(&rest, lines->counts_bytes);
    return (size_t)(rest.data - lines->text.data);
}

Position lines_position(const Lines *lines, size_t offset) {
    Position position = {0, 0};
    while (position.line + 1 < lines->line_starts.count &&
           lines->line_starts.items[position.line + 1] <= offset)
        position.line++;
    for (Str rest = lines_text(lines, position.line); rest.size && rest.data < lines->text.data + offset;)
        position.character += take_character(&rest, lines->counts_bytes);
    return position;
}

Position lines_place(const Lines *lines, uint32_t line, uint32_t column) {
    Position position = {(uint32_t)min_size(max_size(line, 1), lines->line_starts.count) - 1, 0};
    for (Str rest = lines_text(lines, position.line); rest.size && column > 1; column--)
        position.character += take_character(&rest, lines->counts_bytes);
    return position;
}

static bool read_count(uint32_t *out, const Json *object, const char *key) {
    const Json *number = json_at(object, key, JSON_NUMBER);
    if (!number || !(number->number >= 0))
        return false;
    *out = number->number < INT32_MAX ? (uint32_t)number->number : INT32_MAX;
    return true;
}

bool position_read(Position *out, const Json *object, const char *path) {
    const Json *position = json_at(object, path, JSON_OBJECT);
    return read_count(&out->line, position, "line") && read_count(&out->character, position, "character");
}

void position_write(JsonWriter *json, const char *key, Position position) {
    json_open_object(json, key);
    json_write_number(json, "line", position.line);
    json_write_number(json, "character", position.character);
    json_close_object(json);
}

void range_write(JsonWriter *json, const char *key, Position start, Position end) {
    json_open_object(json, key);
    position_write(json, "start", start);
    position_write(json, "end", end);
    json_close_object(json);
}

const char *uri_path(const char *uri, Arena *arena) {
    if (!uri || !str_starts(str_of(uri), "file:/"))
        return NULL;
    Buffer path = {.arena = arena};
    for (const char *at =
             uri + strlen(str_starts(str_of(uri), "file://localhost/") ? "file://localhost" : "file:");
         *at; at++) {
        bool is_escape = *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2]);
        buffer_add_byte(&path, (char)(is_escape ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at));
        at += is_escape ? 2 : 0;
    }
    const char *normal = path_normalize(arena, buffer_str(&path).data),
               *folder = file_real_path(path_parent(arena, normal), arena);
    return folder ? path_join(arena, folder, path_name(normal)) : normal;
}

const char *uri_of(const char *path, Arena *arena) {
    return arena_printf(arena, "file://%s", path_as_uri(arena, path));
}
