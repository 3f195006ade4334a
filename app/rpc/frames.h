/* Cuts a stream of bytes into messages: by a Content-Length header for LSP, and by lines for MCP. */
#pragma once

#include "base/buffer.h"

enum { MESSAGE_LIMIT_MB = 64 };

typedef enum { FRAMED_BY_LENGTH, FRAMED_BY_LINE } Framing;
typedef enum { FRAME_INCOMPLETE, FRAME_READ, FRAME_MALFORMED, FRAME_OVERSIZED } FrameStatus;

/* Start with (Frames){framing}, and end with frames_free. */
typedef struct {
    Framing framing;
    char *data;
    size_t start, end, capacity;
    size_t searched; /* from `start`, the bytes that hold no line end */
    size_t to_skip;  /* of an oversized message */
    bool is_lost;    /* after a fault, until the next message starts */
} Frames;

void frames_feed(Frames *frames, Str bytes);
/* `*out` lasts until the next frames_feed. After a fault, the next call goes on with what follows. */
FrameStatus frames_next(Str *out, Frames *frames);
/* What was fed and not yet taken. */
Str frames_unread(const Frames *frames);
void frames_free(Frames *frames);
