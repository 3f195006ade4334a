/* C and C++ cannot be parsed as they are written: macros stand where the grammar allows none, and
 * `#if` cuts across braces. So a file is read in steps:
 *
 *   lexer      text to tokens, comments and `#if` branches
 *   branches   which branches can be read one after another, and which are alternatives
 *   stream     the tokens of one reading, with their brackets paired
 *   scan       declarations to function definitions, with `head` telling what a `{` opens
 *   body       each body's `skeleton` through tree-sitter, for its decisions and their nesting
 *
 * A body that fails to parse cannot disturb another, and what holds no function is never parsed. */
#pragma once

#include "analyzers/syntax/language.h"

bool c_read(Outline *outline, Parser *parser, Arena *arena);
bool cpp_read(Outline *outline, Parser *parser, Arena *arena);
/* Whether a header uses C++ anywhere. An `extern "C"` guard does not count. */
bool c_text_is_cpp(Str text, Arena *scratch);
