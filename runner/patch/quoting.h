/* C's escapes, in which Git writes an unusual file name and a compiler the text of a fix. */
#pragma once

#include "base/str.h"

/* All results belong to `arena`. */
const char *text_unescaped(Str text, Arena *arena);
/* A name that is not in double quotes stays as it is. */
const char *name_unquoted(Str name, Arena *arena);
/* `prefix` and `name`, in double quotes if they need them. */
const char *name_quoted(const char *prefix, const char *name, Arena *arena);
