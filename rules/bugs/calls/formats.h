/* How many values a format asks for. Each gives -1 for a text that it cannot be sure of. */
#pragma once

#include "base/str.h"

/* For `%`. `verbs` are the letters that take a value, and `bare` those that take none. */
int percent_format_count(Str format, const char *verbs, const char *bare);
/* What the value at that position of a C format must be: 'i' for an int, 'l' for a wider integer, 's' for a
 * string, else 0. */
char percent_format_wants(Str format, int position);
/* For Python's `format`: how many positional values. */
int brace_format_count(Str format);
