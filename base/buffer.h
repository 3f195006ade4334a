/* Bytes being put together, in `arena`. Start with (Buffer){.arena = arena}. */
#pragma once

#include "base/str.h"

typedef struct {
    Arena *arena;
    char *data;
    size_t size, capacity;
} Buffer;

/* Makes room for `size` more bytes and a NUL, and returns where they go. `size` is unchanged. */
char *buffer_reserve(Buffer *buffer, size_t size);
void buffer_add(Buffer *buffer, Str text);
void buffer_add_byte(Buffer *buffer, char byte);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
/* The contents, NUL-terminated. Valid until the buffer next changes. */
Str buffer_str(Buffer *buffer);

/* `text` with every `needle` replaced, NUL-terminated, in `arena`. */
Str str_replace(Arena *arena, Str text, const char *needle, const char *replacement);
