/* A stream that deflates what is written to it, so that the whole text is never in memory. */
#pragma once

#include <stdio.h>

typedef struct {
    char *bytes; /* in zlib's format; the caller frees them */
    size_t size;
} Deflated;

/* `*out` is set by deflater_close, and must not move until then. Only a lack of memory can fail either
 * function, and it ends the process. */
FILE *deflater_open(Deflated *out);
void deflater_close(FILE *stream);
