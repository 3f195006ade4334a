/* The text of a document, and the protocol's positions in it. */
#pragma once

#include "app/rpc/rpc.h"
#include "model/outline.h"

/* Both count from 0. */
typedef struct {
    uint32_t line, character;
} Position;

typedef struct {
    Str text;
    IndexList line_starts;
    bool counts_bytes; /* a character is a byte of UTF-8, and not a unit of UTF-16 */
} Lines;

/* It points into `text`, and belongs to `arena`. */
Lines lines_of(Str text, bool counts_bytes, Arena *arena);
/* Without its end; empty past the last. */
Str lines_text(const Lines *lines, uint32_t line);
/* A position past the end of a line, or of the text, stands for that end. */
size_t lines_offset(const Lines *lines, Position position);
Position lines_position(const Lines *lines, size_t offset);
/* For a line and a column in code points, both from 1, as findings have them. */
Position lines_place(const Lines *lines, uint32_t line, uint32_t column);

/* False unless `object` has a position at `path`. */
bool position_read(Position *out, const Json *object, const char *path);
void position_write(JsonWriter *json, const char *key, Position position);
void range_write(JsonWriter *json, const char *key, Position start, Position end);

/* The absolute path of a file: URI with its folder's links resolved, or NULL for any other. In `arena`. */
const char *uri_path(const char *uri, Arena *arena);
const char *uri_of(const char *path, Arena *arena);
