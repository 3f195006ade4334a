#include "base/json.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "base/map.h"
#include "base/suggest.h"
#include "base/utf8.h"

typedef struct {
    Str rest;
    JsonPlace place;
    uint64_t objects; /* how many were opened, to keep their keys apart in `key_lines` */
    Map key_lines;
    Arena *arena;
    Error *err;
    bool is_strict;
    size_t values;
} Parser;

void json_error_set(Error *err, JsonPlace place, const char *format, ...) {
    Error detail;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail.message, sizeof detail.message, format, arguments);
    va_end(arguments);
    if (place.line)
        error_set(err, "%s:%u:%u: %s", place.file, place.line, place.column, detail.message);
    else
        error_set(err, "%s: %s", place.file, detail.message);
}

static void advance(Parser *parser, size_t size) {
    for (size_t i = 0; i < size; i++) {
        char byte = parser->rest.data[i];
        parser->place.line += byte == '\n';
        parser->place.column = byte == '\n' ? 1 : parser->place.column + ((byte & 0xC0) != 0x80);
    }
    parser->rest = str_from(parser->rest, size);
}

static bool accept(Parser *parser, const char *text) {
    bool found = str_starts(parser->rest, text);
    advance(parser, found ? strlen(text) : 0);
    return found;
}

static size_t blank_size(Str text) {
    if (str_starts(text, "//"))
        return str_find(text, "\n");
    if (str_starts(text, "/*") && str_contains(str_from(text, 2), "*/"))
        return str_find(str_from(text, 2), "*/") + 4;
    if (str_starts(text, "\xC2\xA0")) /* the no-break space of text pasted from a web page */
        return 2;
    return text.size && is_space(text.data[0]);
}

static bool is_standard_space(char byte) {
    return is_space(byte) && byte != '\v' && byte != '\f';
}

static void skip_blanks(Parser *parser) {
    while (parser->is_strict && parser->rest.size && is_standard_space(parser->rest.data[0]))
        advance(parser, 1);
    for (size_t size = 0; !parser->is_strict && (size = blank_size(parser->rest));)
        advance(parser, size);
}

static bool unexpected(const Parser *parser, const char *wanted) {
    Str rest = parser->rest;
    if (rest.size == 0)
        return json_fail(parser->err, parser->place, "expected %s, but the file ends here", wanted);
    if (!parser->is_strict && str_starts(rest, "/*"))
        return json_fail(parser->err, parser->place, "this comment is never closed. End it with */");
    Str found = utf8_prefix(str_slice(rest, 0, str_find(rest, "\n")), 24);
    return json_fail(parser->err, parser->place, "expected %s, but found: %.*s", wanted, STR_ARG(found));
}

static bool read_code_unit(Parser *parser, uint32_t *unit) {
    char digits[5] = {0};
    memcpy(digits, parser->rest.data, min_size(parser->rest.size, 4));
    if (strspn(digits, "0123456789abcdefABCDEF") != 4)
        return unexpected(parser, "four hexadecimal digits");
    *unit = (uint32_t)strtoul(digits, NULL, 16);
    advance(parser, 4);
    return *unit || json_fail(parser->err, parser->place, "a string cannot hold \\u0000");
}

static bool read_escape(Parser *parser, Buffer *text) {
    static const char names[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *name = parser->rest.size ? memchr(names, parser->rest.data[0], sizeof names - 1) : NULL;
    if (name) {
        buffer_add_byte(text, meanings[name - names]);
        advance(parser, 1);
        return true;
    }
    uint32_t unit = 0, low = 0;
    if (!accept(parser, "u"))
        return json_fail(parser->err, parser->place,
                         "unknown escape. Write / in paths, and \\\\ for a backslash.");
    if (!read_code_unit(parser, &unit))
        return false;
    if (unit >> 10 == 0xD800 >> 10 && accept(parser, "\\u") && !read_code_unit(parser, &low))
        return false;
    utf16_join(&unit, unit, low);
    utf8_append(text, unit);
    return true;
}

static bool read_character(Parser *parser, Buffer *text) {
    uint32_t code = 0;
    size_t size = parser->is_strict ? utf8_decode(parser->rest, &code) : 1;
    if (parser->is_strict && (size == 0 || code < ' '))
        return json_fail(parser->err, parser->place,
                         "a string must be UTF-8, with control characters escaped");
    for (size_t i = 0; i < size; i++)
        buffer_add_byte(text, parser->rest.data[i]);
    advance(parser, size);
    return true;
}

static bool read_string(Parser *parser, const char **out) {
    JsonPlace start = parser->place;
    Buffer text = {.arena = parser->arena};
    advance(parser, 1);
    while (!accept(parser, "\"")) {
        if (parser->rest.size == 0 || parser->rest.data[0] == '\n')
            return json_fail(parser->err, start,
                             "this string is never closed. End it with \" on the same line.");
        if (!(accept(parser, "\\") ? read_escape(parser, &text) : read_character(parser, &text)))
            return false;
    }
    *out = buffer_str(&text).data;
    return true;
}

/* strtod also takes the likes of +1, 01, .5 and 1. */
static bool is_standard_number(const char *text) {
    const char *point = strchr(text, '.');
    text += text[0] == '-';
    return is_digit(text[0]) && !(text[0] == '0' && is_digit(text[1])) && (!point || is_digit(point[1]));
}

static bool read_number(Parser *parser, Json *value) {
    char digits[64] = {0}, *end = NULL;
    memcpy(digits, parser->rest.data, min_size(parser->rest.size, sizeof digits - 1));
    digits[strspn(digits, "0123456789+-.eE")] = '\0';
    value->type = JSON_NUMBER;
    value->number = strtod(digits, &end);
    if (end == digits || *end || !isfinite(value->number) ||
        (parser->is_strict && !is_standard_number(digits)))
        return unexpected(parser, "a value (text goes in straight double quotes)");
    advance(parser, strlen(digits));
    return true;
}

static bool read_key(Parser *parser, Json *member, uint64_t object) {
    member->key_place = parser->place;
    if (!str_starts(parser->rest, "\""))
        return unexpected(parser, "a key in straight double quotes, or }");
    if (!read_string(parser, &member->key))
        return false;
    uint32_t *line = map_at(&parser->key_lines, hash_mix(hash_str(str_of(member->key)), object));
    if (*line)
        return json_fail(parser->err, member->key_place,
                         "duplicate key \"%s\", first given on line %u. Merge the two.", member->key, *line);
    *line = member->key_place.line;
    skip_blanks(parser);
    return accept(parser, ":") || unexpected(parser, "a colon");
}

static bool read_value(Parser *parser, Json *value, unsigned depth);

static bool read_separator(Parser *parser, const char *close) {
    if (parser->is_strict && ++parser->values > JSON_VALUE_LIMIT)
        return json_fail(parser->err, parser->place, "more than %d values. Send fewer at a time.",
                         JSON_VALUE_LIMIT);
    skip_blanks(parser);
    if (!accept(parser, ","))
        return str_starts(parser->rest, close) ||
               unexpected(parser, *close == '}' ? "a comma or }" : "a comma or ]");
    skip_blanks(parser);
    return !parser->is_strict || !str_starts(parser->rest, close) ||
           unexpected(parser, "more after the comma");
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by JSON_DEPTH_LIMIT */
static bool read_children(Parser *parser, Json *parent, unsigned depth) {
    bool is_object = parent->type == JSON_OBJECT;
    const char *close = is_object ? "}" : "]";
    uint64_t object = parser->objects++;
    const Json **link = &parent->first;
    for (skip_blanks(parser); !accept(parser, close); skip_blanks(parser)) {
        Json *child = arena_new(parser->arena, Json, 1);
        if ((is_object && !read_key(parser, child, object)) || !read_value(parser, child, depth + 1))
            return false;
        *link = child;
        link = &child->next;
        child->text.size -= parser->rest.size;
        if (!read_separator(parser, close))
            return false;
    }
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by JSON_DEPTH_LIMIT */
static bool read_value(Parser *parser, Json *value, unsigned depth) {
    skip_blanks(parser);
    value->place = parser->place;
    value->text = parser->rest; /* the caller cuts it off */
    if (depth > JSON_DEPTH_LIMIT)
        return json_fail(parser->err, parser->place, "nested more than %d levels deep", JSON_DEPTH_LIMIT);
    if (str_starts(parser->rest, "\"")) {
        value->type = JSON_STRING;
        value->spelling = parser->rest.data + 1;
        return read_string(parser, &value->string);
    }
    bool is_object = accept(parser, "{");
    if (is_object || accept(parser, "[")) {
        value->type = is_object ? JSON_OBJECT : JSON_ARRAY;
        return read_children(parser, value, depth);
    }
    bool is_true = accept(parser, "true");
    if (is_true || accept(parser, "false")) {
        value->type = JSON_BOOLEAN;
        value->number = is_true;
        return true;
    }
    return accept(parser, "null") || read_number(parser, value);
}

static bool parse(const Json **out, Parser parser) {
    Error *err = parser.err;
    Json *root = arena_new(parser.arena, Json, 1);
    skip_blanks(&parser);
    if (parser.rest.size == 0)
        return json_fail(err, (JsonPlace){parser.place.file, 1, 1},
                         "the file is empty. It must hold at least {}");
    if (!read_value(&parser, root, 0))
        return false;
    root->text.size -= parser.rest.size;
    skip_blanks(&parser);
    *out = root;
    return parser.rest.size == 0 || unexpected(&parser, "the end of the file");
}

bool json_parse(const Json **out, Str text, const char *file, Arena *arena, Error *err) {
    return parse(out, (Parser){text, {file, 1, 1}, 0, {.arena = arena}, arena, err});
}

bool json_parse_strict(const Json **out, Str text, const char *file, Arena *arena, Error *err) {
    text = str_from(text, str_starts(text, "\xEF\xBB\xBF") ? 3 : 0);
    return parse(out, (Parser){text, {file, 1, 1}, 0, {.arena = arena}, arena, err, .is_strict = true});
}

const Json *json_member(const Json *object, const char *key) {
    const Json *member = object->type == JSON_OBJECT ? object->first : NULL;
    while (member && strcmp(member->key, key) != 0)
        member = member->next;
    return member;
}

bool json_expect(const Json *value, JsonType type, const char *what, Error *err) {
    static const char *const names[] = {"null",     "true or false", "a number",
                                        "a string", "a list",        "an object"};
    return value->type == type ||
           json_fail(err, value->place, "%s must be %s, not %s", what, names[type], names[value->type]);
}

bool json_expect_keys(const Json *object, const char *const *keys, size_t count, Error *err) {
    for (const Json *member = object->first; member; member = member->next) {
        if (name_index(member->key, keys, count) < count)
            continue;
        Arena arena = {0};
        json_error_set(err, member->key_place, "unknown key \"%s\". %s", member->key,
                       suggest_sentence(&arena, member->key, keys, count));
        arena_free(&arena);
        return false;
    }
    return true;
}

JsonPlace json_place_within(const Json *strings, size_t offset) {
    const Json *value = strings->type == JSON_ARRAY ? strings->first : strings;
    for (; value != strings && value->next && offset > strlen(value->string); value = value->next)
        offset -= strlen(value->string) + 1;
    JsonPlace place = value->place;
    const char *spelling = value->spelling;
    place.column++;
    for (Str rest = utf8_prefix(str_of(value->string), offset); rest.size;) {
        uint32_t code_point = 0;
        size_t size = max_size(utf8_decode(rest, &code_point), 1), escape = 0;
        if (spelling[0] == '\\')
            escape = spelling[1] == 'u' ? strlen("\\u0000") * (1 + (code_point > UINT16_MAX)) : 2;
        spelling += escape ? escape : size;
        place.column += (uint32_t)max_size(escape, 1);
        rest = str_from(rest, size);
    }
    return place;
}
