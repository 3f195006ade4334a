/* The words of a name, which say what its author meant it for. */
#pragma once

#include <stdint.h>

#include "base/str.h"

/* Moves the next word of a name in snake case or camel case from `*rest` to `*word`. False if there is none.
 */
bool name_next_word(Str *rest, Str *word);
/* Whether a word of the name is one of the space-separated `words`, which are in lower case. */
bool name_has_word(Str name, const char *words);
/* Likewise for its first word. */
bool name_starts_with(Str name, const char *words);
/* Equal for a word in any case. */
uint64_t word_hash(Str word);
