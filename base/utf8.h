#pragma once

#include <stdint.h>

#include "base/buffer.h"

enum { UTF8_REPLACEMENT = 0xFFFD };

/* Reads the code point that starts non-empty `text`. Returns its size, or 0 if it is invalid:
 * `*code_point` is then the first byte. */
size_t utf8_decode(Str text, uint32_t *code_point);
void utf8_append(Buffer *buffer, uint32_t code_point);
/* The number of code points in valid UTF-8. */
size_t utf8_length(Str text);
/* At most `size` bytes from the start of `text`, ending on a whole code point. */
Str utf8_prefix(Str text, size_t size);
/* A control, line separator or bidirectional override: what can change how a display reads. */
bool is_control_code(uint32_t code_point);
