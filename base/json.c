#include "base/json.h"

#include <json-c/json.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/encoding.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/suggest.h"
#include "base/utf8.h"

#define NO_BREAK_SPACE "\xC2\xA0" /* comes with text that is pasted from a web page */

/* json-c gives its values no place, and keeps the last of duplicate keys without a word. So a cursor walks
 * through the text beside the tree. */
typedef struct {
    Str rest;
    JsonPlace place;
    uint64_t objects; /* how many were opened, to keep their keys apart in `key_lines` */
    Map key_lines;
    Arena *arena;
    Error *err;
} Cursor;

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

static void advance(Cursor *cursor, size_t size) {
    for (size_t i = 0; i < size; i++) {
        char byte = cursor->rest.data[i];
        cursor->place.line += byte == '\n';
        cursor->place.column = byte == '\n' ? 1 : cursor->place.column + ((byte & 0xC0) != 0x80);
    }
    cursor->rest = str_from(cursor->rest, size);
}

static size_t string_size(Str text) {
    size_t size = 1;
    while (size < text.size && !is_among(text.data[size], "\"\n"))
        size += 1 + (text.data[size] == '\\');
    return size < text.size && text.data[size] == '"' ? size + 1 : 0;
}

/* Of the string, comment, word or single byte that starts non-empty `text`. 0 if it is never closed. */
static size_t token_size(Str text) {
    size_t size = 1;
    if (text.data[0] == '"')
        return string_size(text);
    if (str_starts(text, "//"))
        return str_find(text, "\n");
    if (str_starts(text, "/*"))
        return str_contains(str_from(text, 2), "*/") ? str_find(str_from(text, 2), "*/") + 4 : 0;
    while (!is_among(text.data[0], "{}[],: \t\r\n") && size < text.size &&
           !is_among(text.data[size], "{}[],:/\" \t\r\n"))
        size++;
    return size;
}

static void skip_gap(Cursor *cursor) {
    while (cursor->rest.size && is_among(cursor->rest.data[0], ",:/ \t\r\n"))
        advance(cursor, max_size(token_size(cursor->rest), 1));
}

static bool refuse(Cursor cursor, size_t offset, const char *problem) {
    advance(&cursor, min_size(offset, cursor.rest.size));
    Str found = utf8_prefix(str_slice(cursor.rest, 0, str_find(cursor.rest, "\n")), 24);
    if (cursor.rest.size == 0)
        return json_fail(cursor.err, cursor.place, "%s, but the file ends here", problem);
    return json_fail(cursor.err, cursor.place, "%s, but found: %.*s", problem, STR_ARG(found));
}

/* Refuses what json-c would take, or would report far from its cause. Its tree can take a hundred times the
 * size of the text, so the values are counted before it is built. */
static bool check_tokens(Cursor cursor, size_t most_values) {
    for (size_t at = 0, size = 0, values = 0; at < cursor.rest.size; at += size) {
        char first = cursor.rest.data[at];
        size = token_size(str_from(cursor.rest, at));
        values += first == ',' || first == '{';
        if (size && first != '\'' && values <= most_values)
            continue;
        if (first == '\'')
            return refuse(cursor, at, "expected straight double quotes");
        advance(&cursor, at);
        if (size)
            return json_fail(cursor.err, cursor.place, "more than %zu values. Send fewer at a time.",
                             most_values);
        return json_fail(cursor.err, cursor.place, "this %s",
                         first == '"' ? "string is never closed. End it with \" on the same line."
                                      : "comment is never closed. End it with */");
    }
    return true;
}

static const char *problem_text(enum json_tokener_error code) {
    static const char *const problems[] = {
        [json_tokener_success] = "expected the end of the file",
        [json_tokener_error_depth] = "expected no more than 64 levels of nesting",
        [json_tokener_error_parse_eof] = "expected more",
        [json_tokener_error_parse_array] = "expected a comma or ]",
        [json_tokener_error_parse_object_key_name] = "expected a key in straight double quotes, or }",
        [json_tokener_error_parse_object_key_sep] = "expected a colon",
        [json_tokener_error_parse_object_value_sep] = "expected a comma or }",
        [json_tokener_error_parse_string] =
            "expected a known escape (write / in paths, and \\\\ for a backslash)",
        [json_tokener_error_parse_utf8_string] = "expected UTF-8"};
    return code < COUNT(problems) && problems[code]
               ? problems[code]
               : "expected a value (text goes in straight double quotes)";
}

static bool take_scalar(Cursor *cursor, Json *node, json_object *value) {
    static const JsonType types[] = {[json_type_boolean] = JSON_BOOLEAN,
                                     [json_type_double] = JSON_NUMBER,
                                     [json_type_int] = JSON_NUMBER,
                                     [json_type_string] = JSON_STRING};
    node->type = types[json_object_get_type(value)];
    if (node->type == JSON_STRING) {
        node->string = str_copy(cursor->arena, str_of(json_object_get_string(value)));
        if (strlen(node->string) != (size_t)json_object_get_string_len(value))
            return json_fail(cursor->err, node->place, "a string cannot hold \\u0000");
    } else if (node->type != JSON_NULL) {
        node->number = json_object_get_double(value);
    }
    if (!isfinite(node->number))
        return refuse(*cursor, 0, "expected a finite number");
    advance(cursor, token_size(cursor->rest));
    return true;
}

static bool take_key(Cursor *cursor, Json *member, uint64_t object) {
    Str written = str_slice(cursor->rest, 0, max_size(token_size(cursor->rest), 2));
    member->key_place = cursor->place;
    member->key = str_copy(cursor->arena, str_slice(written, 1, written.size - 1));
    if (strchr(member->key, '\\')) {
        json_object *key = json_tokener_parse(str_copy(cursor->arena, written));
        member->key = str_copy(cursor->arena, str_of(key ? json_object_get_string(key) : ""));
        json_object_put(key);
    }
    uint32_t *line = map_at(&cursor->key_lines, hash_mix(hash_str(str_of(member->key)), object));
    if (*line)
        return json_fail(cursor->err, member->key_place,
                         "duplicate key \"%s\", first given on line %u. Merge the two.", member->key, *line);
    *line = member->key_place.line;
    advance(cursor, written.size);
    skip_gap(cursor);
    return true;
}

static json_object *child_of(json_object *parent, const Json *child, size_t index) {
    if (child->key)
        return json_object_object_get(parent, child->key);
    return json_object_is_type(parent, json_type_array) ? json_object_array_get_idx(parent, index) : NULL;
}

/* Under a duplicate key, `value` is that of its later use, and need not fit the text. */
/* NOLINTNEXTLINE(misc-no-recursion): bounded by JSON_DEPTH_LIMIT */
static bool take_value(Cursor *cursor, Json *node, json_object *value) {
    node->place = cursor->place;
    node->text = cursor->rest; /* the caller cuts it off */
    if (!is_among(cursor->rest.data[0], "{["))
        return take_scalar(cursor, node, value);
    node->type = cursor->rest.data[0] == '{' ? JSON_OBJECT : JSON_ARRAY;
    uint64_t object = cursor->objects++;
    const Json **link = &node->first;
    advance(cursor, 1);
    skip_gap(cursor);
    for (size_t index = 0; cursor->rest.size > 1 && !is_among(cursor->rest.data[0], "}]"); index++) {
        Json *child = arena_new(cursor->arena, Json, 1);
        if ((node->type == JSON_OBJECT && !take_key(cursor, child, object)) ||
            !take_value(cursor, child, child_of(value, child, index)))
            return false;
        child->text.size -= cursor->rest.size;
        *link = child;
        link = &child->next;
        skip_gap(cursor);
    }
    advance(cursor, min_size(cursor->rest.size, 1));
    return true;
}

static bool parse(const Json **out, Cursor cursor, int flags, size_t most_values) {
    Cursor start = cursor;
    if (!check_tokens(cursor, most_values))
        return false;
    skip_gap(&start);
    if (start.rest.size == 0)
        return json_fail(cursor.err, cursor.place, "the file is empty. It must hold at least {}");
    json_tokener *tokener = memory_checked(json_tokener_new_ex(JSON_DEPTH_LIMIT + 1));
    json_tokener_set_flags(tokener, flags);
    json_object *root =
        json_tokener_parse_ex(tokener, cursor.rest.data, (int)min_size(cursor.rest.size, INT32_MAX));
    size_t end = json_tokener_get_parse_end(tokener);
    /* json-c waits for more text until it meets a NUL. */
    if (json_tokener_get_error(tokener) == json_tokener_continue)
        root = json_tokener_parse_ex(tokener, "\n", 2);
    enum json_tokener_error code = json_tokener_get_error(tokener);
    Json *node = arena_new(cursor.arena, Json, 1);
    bool ok = code == json_tokener_success && end == cursor.rest.size
                  ? take_value(&start, node, root)
                  : refuse(cursor, end, problem_text(code));
    json_object_put(root);
    json_tokener_free(tokener);
    node->text.size -= ok ? start.rest.size : 0;
    *out = node;
    return ok;
}

bool json_parse(const Json **out, Str text, const char *file, Arena *arena, Error *err) {
    Cursor cursor = {text, {file, 1, 1}, 0, {.arena = arena}, arena, err};
    if (parse(out, cursor, 0, JSON_FILE_VALUE_LIMIT))
        return true;
    cursor.rest = str_replace(arena, text, NO_BREAK_SPACE, " ");
    return cursor.rest.size < text.size && parse(out, cursor, 0, JSON_FILE_VALUE_LIMIT);
}

bool json_parse_strict(const Json **out, Str text, const char *file, Arena *arena, Error *err) {
    text = str_from(text, str_starts(text, UTF8_MARK) ? strlen(UTF8_MARK) : 0);
    return parse(out, (Cursor){text, {file, 1, 1}, 0, {.arena = arena}, arena, err},
                 JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8, JSON_VALUE_LIMIT);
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
    const char *spelling = value->text.data + 1;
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

/* Of the list or object that starts `text`. 0 if it is never closed. */
static size_t container_size(Str text) {
    for (size_t at = 0, depth = 0, size = 1; at < text.size && size; at += size) {
        size = token_size(str_from(text, at));
        depth += (size_t)is_among(text.data[at], "[{") - is_among(text.data[at], "]}");
        if (depth == 0)
            return at + 1;
    }
    return 0;
}

static bool is_one_of_keys(Str token, const char *keys) {
    return token.size >= 2 && token.data[0] == '"' && str_in(str_slice(token, 1, token.size - 1), keys);
}

Str json_without(Str text, const char *keys, Arena *arena) {
    char *copy = str_copy(arena, text);
    bool is_wanted = true;
    for (size_t at = 0, size = 1; at < text.size && size; at += size) {
        Str rest = str_from(text, at);
        bool is_dropped = !is_wanted && is_among(rest.data[0], "[{");
        size = is_dropped ? container_size(rest) : token_size(rest);
        for (size_t i = 1; is_dropped && i + 1 < size; i++)
            copy[at + i] = rest.data[i] == '\n' ? '\n' : ' ';
        if (!is_among(rest.data[0], ": \t\r\n"))
            is_wanted = !is_one_of_keys(str_slice(rest, 0, size), keys);
    }
    return (Str){copy, text.size};
}

const Json *json_at(const Json *root, const char *path, JsonType type) {
    for (Str rest = str_of(path), key; root && str_split(&rest, '.', &key);) {
        root = root->type == JSON_OBJECT ? root->first : NULL;
        while (root && !str_is(key, root->key))
            root = root->next;
    }
    return root && root->type == type ? root : NULL;
}

const char *json_string_at(const Json *root, const char *path) {
    const Json *value = json_at(root, path, JSON_STRING);
    return value ? value->string : NULL;
}
