/* Text to the words that are searched: `parseHTTPHeader` and `parse_http_header` give the same three. */
#pragma once

#include <stdint.h>

#include "base/buffer.h"

/* Appends the words of `text` in lower case, each followed by a space. */
void words_add(Buffer *words, Str text);
/* Likewise, without the filler words. */
void words_add_telling(Buffer *words, Str text);
/* Whether a lower-case word, such as "the", says nothing unless it is part of a name. */
bool word_is_filler(Str word);
/* Of what words_add wrote. */
size_t words_count(Str words);
/* The words of a name, in `arena`; the name itself if it has none, as `<<` does. */
Str words_of_name(Str name, Arena *arena);
/* Equal for names whose words have the same letters, such as `readline` and `read_line`. */
int64_t name_key(Str name, Arena *arena);
