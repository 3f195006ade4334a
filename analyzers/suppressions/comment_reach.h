/* The code that a comment is about. */
#pragma once

#include "model/outline.h"

/* The last line of the statement or definition that starts at that token, told by brackets and indentation.
 */
uint32_t statement_end(const Outline *outline, size_t first);
bool comment_trails_code(const Outline *outline, Span comment);
/* `line` for a comment after code, and else the last line of the statement below it. */
uint32_t comment_reach(const Outline *outline, Span comment, uint32_t line);
