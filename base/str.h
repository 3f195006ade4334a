/* A Str is a view of bytes that someone else owns. It need not end in NUL. */
#pragma once

#include <stdbool.h>
#include <string.h>

#include "base/arena.h"

typedef struct {
    const char *data;
    size_t size;
} Str;

/* For printf's "%.*s". */
#define STR_ARG(text) (int)(text).size, (text).data

static inline Str str_of(const char *text) {
    return (Str){text, strlen(text)};
}

static inline Str str_slice(Str text, size_t start, size_t end) {
    return (Str){text.data + start, end - start};
}

static inline Str str_from(Str text, size_t start) {
    return str_slice(text, start, text.size);
}

static inline bool str_equal(Str a, Str b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static inline bool str_is(Str text, const char *word) {
    return str_equal(text, str_of(word));
}

static inline bool str_starts(Str text, const char *prefix) {
    size_t size = strlen(prefix);
    return text.size >= size && memcmp(text.data, prefix, size) == 0;
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static inline bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static inline bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Whether `c` is among `bytes`, which NUL never is. Of a short literal the compiler makes a few comparisons.
 */
static inline bool is_among(char c, const char *bytes) {
    bool is_found = false;
#pragma GCC unroll 8
    for (size_t i = 0, count = strlen(bytes); i < count; i++)
        is_found |= c == bytes[i];
    return is_found;
}

/* A byte that can be part of an identifier. */
static inline bool is_word_byte(char c) {
    return is_lower(c) || is_upper(c) || is_digit(c) || c == '_' || (c & 0x80);
}

bool str_ends(Str text, const char *suffix);
/* Ignores ASCII case. */
bool str_ends_caseless(Str text, const char *suffix);
/* The offset of `needle`, or text.size if it is absent. */
size_t str_find(Str text, const char *needle);
bool str_contains(Str text, const char *needle);
/* The letters, digits and underscores that `text` starts with. */
Str str_leading_word(Str text);
/* Whether `word` is one of the space-separated `words`. */
bool str_in(Str word, const char *words);
/* Has two capitals in a row and no lower-case letter, as macros and constants do. */
bool str_is_shouted(Str word);
Str str_trim(Str text);
/* Moves what precedes the next `separator` from `*rest` to `*part`. False when nothing is left. */
bool str_split(Str *rest, char separator, Str *part);
/* What precedes the last `separator`, or nothing if there is none: a path's folder, a class's package. */
Str str_before_last(Str text, char separator);
/* What follows the last `separator`, or all if there is none. */
Str str_after_last(Str text, char separator);
/* A NUL-terminated copy that belongs to `arena`. */
char *str_copy(Arena *arena, Str text);
