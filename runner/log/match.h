/* Takes a line apart, in the manner of scanf. It never goes back, so no line can make it slow.
 *
 *   %s  any text, as little as lets what follows it match       %d  digits
 *   %w  a word: all up to the next space                        %_  any spaces, which are not kept
 *
 * All else stands for itself, and the pattern must cover the whole line. */
#pragma once

#include <stdint.h>

#include "base/str.h"

typedef struct {
    Str part[8]; /* they point into the line; unspecified after a failure */
} Match;

bool match(Match *out, Str line, const char *pattern);
/* The value of the digits that `text` starts with, or UINT32_MAX if it is larger. */
uint32_t number_of(Str text);
/* The number before `noun`, as in "3 passed"; 0 if there is none. */
uint32_t number_before(Str text, const char *noun);
/* The number of spaces and tabs that `line` starts with. */
size_t indent_of(Str line);
