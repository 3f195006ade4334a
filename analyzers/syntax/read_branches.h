/* The reader for a language with `#if` but no macros, whose branches may each hold any part of a construct.
 */
#pragma once

#include "analyzers/syntax/language.h"

/* As language_read_whole, but reads every branch. `directives` are in order, each from its `#` to the
 * end of its line or the comment there. */
bool language_read_branches(Outline *outline, SpanList directives, Parser *parser, Arena *arena);
