#include "base/json_text.h"

#include <stdlib.h>

#include "base/memory.h"

JsonWriter *json_text_open(JsonText *text) {
    *text = (JsonText){0};
    text->writer.stream = memory_checked(open_memstream(&text->data, &text->size));
    return &text->writer;
}

Str json_text_close(JsonText *text, Arena *arena) {
    bool is_whole = !ferror(text->writer.stream);
    is_whole &= fclose(text->writer.stream) == 0;
    Str written = {memory_checked(is_whole ? text->data : NULL), text->size};
    written.data = str_copy(arena, written);
    free(text->data);
    return written;
}
