#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/memory.h"

char *buffer_reserve(Buffer *buffer, size_t size) {
    size_t needed = buffer->size + size + 1;
    if (needed > buffer->capacity) {
        size_t capacity = max_size(needed, buffer->capacity * 2 + 64);
        buffer->data = arena_grow(buffer->arena, buffer->data, buffer->capacity, capacity);
        buffer->capacity = capacity;
    }
    return buffer->data + buffer->size;
}

void buffer_add(Buffer *buffer, Str text) {
    if (text.size)
        memcpy(buffer_reserve(buffer, text.size), text.data, text.size);
    buffer->size += text.size;
}

void buffer_add_byte(Buffer *buffer, char byte) {
    *buffer_reserve(buffer, 1) = byte;
    buffer->size++;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(buffer_reserve(buffer, size), size + 1, format, arguments);
    va_end(arguments);
    buffer->size += size;
}

Str buffer_str(Buffer *buffer) {
    *buffer_reserve(buffer, 0) = '\0';
    return (Str){buffer->data, buffer->size};
}

Str str_replace(Arena *arena, Str text, const char *needle, const char *replacement) {
    Buffer result = {.arena = arena};
    for (size_t at = str_find(text, needle); at < text.size; at = str_find(text, needle)) {
        buffer_add(&result, str_slice(text, 0, at));
        buffer_add(&result, str_of(replacement));
        text = str_from(text, at + strlen(needle));
    }
    buffer_add(&result, text);
    return buffer_str(&result);
}
