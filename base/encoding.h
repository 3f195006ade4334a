/* Bytes as people save them, to the one form that the rest of the program reads. A byte order mark chooses
 * the encoding, and bytes without one are UTF-8. */
#pragma once

#include "base/buffer.h"

#define UTF8_MARK "\xEF\xBB\xBF"

typedef struct {
    const char *name; /* as iconv knows it */
    Str mark;
    size_t unit; /* bytes in a code unit */
} Encoding;

Encoding encoding_of(Str bytes);
/* Adds `bytes`, which are in `encoding`, to `text` as UTF-8, with U+FFFD for each invalid unit. Returns how
 * many bytes at the end it left, because they start a character that is not complete. */
size_t encoding_read(Buffer *text, Str bytes, Encoding encoding);
/* The reverse, after the encoding's mark. False if the encoding cannot hold the text. */
bool encoding_write(Buffer *bytes, Str text, Encoding encoding);

/* Gives UTF-8 with no byte order mark and no NUL, whose lines all end in LF. A byte that is not valid UTF-8
 * becomes the code point with its number. The result is `bytes` itself, or else belongs to `arena`. */
Str text_decode(Str bytes, Arena *arena);
/* Whether the start of `bytes` is not text in its encoding. */
bool text_is_binary(Str bytes);
/* Whether bytes that text_is_binary refuses are probably UTF-16, so that a message can say so. */
bool text_lacks_mark(Str bytes);
