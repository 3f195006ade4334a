/* Bytes as people save them, to the one form that the rest of the program reads. */
#pragma once

#include "base/str.h"

/* Gives UTF-8 with no byte order mark and no NUL, whose lines all end in LF. Reads UTF-8, UTF-16
 * and UTF-32; a byte that is not valid UTF-8 is taken as Latin-1. The result is `bytes` itself if
 * that is already so, and otherwise belongs to `arena`. */
Str text_decode(Str bytes, Arena *arena);

/* Whether the start of `bytes` is not text in any of those encodings. */
bool text_is_binary(Str bytes);
