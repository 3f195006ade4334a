/* From a file's text to its outline. Thread-safe. */
#pragma once

#include "base/error.h"
#include "model/outline.h"

#define STALL_MESSAGE "the parser cannot get past a syntax error"

typedef struct Language Language;

enum {
    TRAIT_MAY_BE_MINIFIED = 1,
    TRAIT_QUOTES_ARE_ALIKE = 2, /* a formatter may turn single quotes into double ones */
    TRAIT_NO_DECLARATIONS = 4,  /* a variable comes to be when it is assigned */
    TRAIT_HOLDS_DATA = 8,       /* most of a large file is not code */
};

/* `text` is decoded (see text_decode) and must outlive the outline, which belongs to `arena`.
 * `parser_heap` is used and reset. Fails only past a limit of parse time or memory. */
bool outline_build(Outline *out, const Language *language, Str text, Arena *arena, Arena *parser_heap,
                   Error *err);
