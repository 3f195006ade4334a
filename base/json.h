/* Reads JSON, with json-c: comments and trailing commas are allowed, duplicate keys are not,
 * and every value remembers its place for error messages. */
#pragma once

#include <stdint.h>

#include "base/error.h"
#include "base/str.h"

enum { JSON_DEPTH_LIMIT = 64, JSON_VALUE_LIMIT = 100000, JSON_FILE_VALUE_LIMIT = 20000000 };

typedef enum { JSON_NULL, JSON_BOOLEAN, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } JsonType;

typedef struct {
    const char *file;
    uint32_t line, column; /* from 1; line 0 where `file` is not a file but, say, an option */
} JsonPlace;

typedef struct Json {
    JsonType type;
    JsonPlace place, key_place;
    const char *key; /* of an object's member */
    const char *string;
    Str text;      /* as it is written, in the text that was parsed */
    double number; /* 0 or 1 for a boolean */
    const struct Json *first, *next;
} Json;

/* `text` is decoded text (see text_decode), and `file` names it in messages and must outlive the
 * result, which belongs to `arena`. The error starts with "file:line:column". */
bool json_parse(const Json **out, Str text, const char *file, Arena *arena, Error *err);
/* For JSON that programs write: no comments or trailing commas, and at most JSON_VALUE_LIMIT values. `text`
 * need not be decoded, but must be UTF-8. */
bool json_parse_strict(const Json **out, Str text, const char *file, Arena *arena, Error *err);
/* A copy of `text` in which the lists and objects under those space-separated keys are empty, so that they
 * cost nothing to parse. Every offset and line holds. */
Str json_without(Str text, const char *keys, Arena *arena);
/* NULL if `object` has no such member. */
const Json *json_member(const Json *object, const char *key);
/* The value at a path of keys such as "range.start.line", if it is there and has the type; else NULL. */
const Json *json_at(const Json *root, const char *path, JsonType type);
const char *json_string_at(const Json *root, const char *path);
/* The place of a byte in a string, or in a list of them that is joined by line ends. The text that was parsed
 * must still be there. */
JsonPlace json_place_within(const Json *strings, size_t offset);
/* Fails with the place and a message unless `value` has the type. `what` names the value. */
bool json_expect(const Json *value, JsonType type, const char *what, Error *err);
/* Fails with the place and the nearest of `keys` if `object` has any other key. */
bool json_expect_keys(const Json *object, const char *const *keys, size_t count, Error *err);

void json_error_set(Error *err, JsonPlace place, const char *format, ...) PRINTF_LIKE(3);
#define json_fail(...) (json_error_set(__VA_ARGS__), false)
