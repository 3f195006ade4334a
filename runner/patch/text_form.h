/* A file's lines apart from its encoding, so that an edit leaves the encoding as it was. */
#pragma once

#include "base/array.h"
#include "base/encoding.h"

typedef Array(Str) LineList;

/* How text_decode reads a file whose bytes above ASCII are all invalid as UTF-8. */
extern const Encoding encoding_latin1;

/* The text as UTF-8 without a byte order mark, with its line ends as they are. In `arena`, or part of
 * `bytes`. Bytes that would not come back the same are left as they are, as UTF-8. */
Str text_unwrap(Encoding *encoding, Str bytes, Arena *arena);
/* The reverse. False if the encoding cannot hold the text. */
bool text_wrap(Str *out, Str text, Encoding encoding, Arena *arena);
/* Each with its line end, if it has one. */
LineList text_lines(Str text, Arena *arena);
Str line_without_end(Str line);
