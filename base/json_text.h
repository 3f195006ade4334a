/* JSON, or any other output, that is written to memory. */
#pragma once

#include "base/json_writer.h"
#include "base/str.h"

/* It must not be moved while it is open. */
typedef struct {
    JsonWriter writer;
    char *data;
    size_t size;
} JsonText;

/* Every opened text needs json_text_close. */
JsonWriter *json_text_open(JsonText *text);
/* What was written, NUL-terminated, in `arena`. */
Str json_text_close(JsonText *text, Arena *arena);
