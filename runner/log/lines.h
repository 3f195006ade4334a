/* A stream of bytes as the lines that a program meant to print: without colour codes, a CI system's
 * timestamps, carriage returns or a byte order mark. It reads UTF-8 and UTF-16, in constant memory. */
#pragma once

#include <stdint.h>

#include "base/str.h"

enum { LOG_LINE_LIMIT = 4096 }; /* the rest of a longer line is dropped */

/* `line` lasts only for the call. */
typedef void LineHandler(void *context, Str line);

/* Start with (LineReader){handler, context}. */
typedef struct {
    LineHandler *handler;
    void *context;
    enum { LOG_UNSEEN, LOG_BYTES, LOG_UTF16_LITTLE, LOG_UTF16_BIG } encoding;
    unsigned char units[4]; /* of a UTF-16 character that is not complete yet */
    size_t unit_bytes;
    bool follows_return;
    size_t size;
    char line[LOG_LINE_LIMIT];
} LineReader;

void lines_feed(LineReader *reader, Str bytes);
/* Hands on a last line that has no end. */
void lines_finish(LineReader *reader);
