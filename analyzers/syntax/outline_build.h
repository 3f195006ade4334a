/* From a file's text to its outline. Thread-safe. */
#pragma once

#include "base/error.h"
#include "model/outline.h"

#define STALL_MESSAGE "the parser cannot get past a syntax error"

typedef struct Language Language;

/* `text` is decoded (see text_decode) and must outlive the outline, which belongs to `arena`.
 * `parser_heap` is used and reset. Fails only past a limit of parse time or memory. */
bool outline_build(Outline *out, const Language *language, Str text, Arena *arena, Arena *parser_heap,
                   Error *err);
