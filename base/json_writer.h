/* Streams JSON. Start with (JsonWriter){.stream = stream}; write errors show in ferror(stream).
 * `key` is NULL inside a list and at the top. Invalid UTF-8 is written as U+FFFD. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include "base/str.h"

typedef struct {
    FILE *stream;
    unsigned depth;
    unsigned row_depth; /* from this depth on, all stays on one line; 0 if no row is open */
    bool has_items;
} JsonWriter;

void json_open_object(JsonWriter *writer, const char *key);
/* An object that is written on one line. */
void json_open_row(JsonWriter *writer, const char *key);
void json_close_object(JsonWriter *writer);
void json_open_list(JsonWriter *writer, const char *key);
void json_close_list(JsonWriter *writer);
/* NULL is written as null. */
void json_write_string(JsonWriter *writer, const char *key, const char *value);
/* Text that may hold NUL. A NULL `data` is written as null. */
void json_write_text(JsonWriter *writer, const char *key, Str value);
/* A value that is already JSON. */
void json_write_document(JsonWriter *writer, const char *key, Str document);
/* Written with up to ten significant digits; NaN is written as null. */
void json_write_number(JsonWriter *writer, const char *key, double value);
void json_write_bool(JsonWriter *writer, const char *key, bool value);
