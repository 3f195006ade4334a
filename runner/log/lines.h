/* A stream of bytes as the lines that a program meant to print: without colour codes, a CI system's
 * timestamps, carriage returns or a byte order mark. It takes constant memory. */
#pragma once

#include <stdint.h>

#include "base/encoding.h"

enum { LOG_LINE_LIMIT = 4096 }; /* the rest of a longer line is dropped */

/* `line` lasts only for the call. */
typedef void LineHandler(void *context, Str line);

/* Start with (LineReader){handler, context}. */
typedef struct {
    LineHandler *handler;
    void *context;
    Encoding encoding;
    char pending[4]; /* the start of a character that is not complete yet */
    size_t pending_size;
    bool follows_return;
    size_t size;
    char line[LOG_LINE_LIMIT];
} LineReader;

void lines_feed(LineReader *reader, Str bytes);
/* Hands on a last line that has no end. */
void lines_finish(LineReader *reader);
