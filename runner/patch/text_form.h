/* A file's lines apart from its encoding, so that an edit leaves the encoding as it was. */
#pragma once

#include "base/array.h"
#include "base/str.h"

typedef enum { FORM_PLAIN, FORM_MARKED, FORM_LATIN1, FORM_UTF16_LITTLE, FORM_UTF16_BIG } TextForm;

typedef Array(Str) LineList;

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* The text as UTF-8 without a byte order mark, with its line ends as they are. In `arena`, or part of
 * `bytes`. Bytes that would not come back the same are left as they are, as FORM_PLAIN. */
Str text_unwrap(TextForm *form, Str bytes, Arena *arena);
/* The reverse. False if the form cannot hold the text. */
bool text_wrap(Str *out, Str text, TextForm form, Arena *arena);
/* Each with its line end, if it has one. */
LineList text_lines(Str text, Arena *arena);
Str line_without_end(Str line);
