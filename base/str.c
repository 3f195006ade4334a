#include "base/str.h"

#include <strings.h>

bool str_ends(Str text, const char *suffix) {
    size_t size = strlen(suffix);
    return text.size >= size && memcmp(text.data + text.size - size, suffix, size) == 0;
}

bool str_ends_caseless(Str text, const char *suffix) {
    size_t size = strlen(suffix);
    return text.size >= size && strncasecmp(text.data + text.size - size, suffix, size) == 0;
}

/* memmem first fills a table, which takes longer than reading a line. */
static size_t find_in_line(Str text, Str needle) {
    const char *end = text.data + text.size;
    for (const char *at = text.data; (at = memchr(at, needle.data[0], (size_t)(end - at))); at++)
        if ((size_t)(end - at) >= needle.size && memcmp(at, needle.data, needle.size) == 0)
            return (size_t)(at - text.data);
    return text.size;
}

size_t str_find(Str text, const char *needle) {
    enum { LINE_SIZE = 128 };
    if (text.size && text.size <= LINE_SIZE && *needle)
        return find_in_line(text, str_of(needle));
    const char *found = text.size ? memmem(text.data, text.size, needle, strlen(needle)) : NULL;
    return found ? (size_t)(found - text.data) : text.size;
}

bool str_contains(Str text, const char *needle) {
    return str_find(text, needle) < text.size;
}

/* Whether the list's entry at `entry` is `word`. */
static bool is_entry(const char *entry, Str word) {
    size_t size = 0;
    while (entry[size] && entry[size] != ' ') {
        if (size == word.size || entry[size] != word.data[size])
            return false;
        size++;
    }
    return size == word.size;
}

bool str_in(Str word, const char *words) {
    if (!word.size || !word.data[0])
        return false;
    /* Most words are in no list, and their first letter starts few of its entries. */
    for (const char *at = words; (at = strchr(at, word.data[0])); at++)
        if ((at == words || at[-1] == ' ') && is_entry(at, word))
            return true;
    return false;
}

bool str_is_shouted(Str word) {
    bool two_capitals = false;
    for (size_t i = 0; i < word.size; i++) {
        if (is_lower(word.data[i]))
            return false;
        two_capitals |= i > 0 && is_upper(word.data[i]) && is_upper(word.data[i - 1]);
    }
    return two_capitals;
}

Str str_trim(Str text) {
    while (text.size && is_space(text.data[0]))
        text = str_from(text, 1);
    while (text.size && is_space(text.data[text.size - 1]))
        text.size--;
    return text;
}

bool str_split(Str *rest, char separator, Str *part) {
    if (rest->size == 0)
        return false;
    const char *found = memchr(rest->data, separator, rest->size);
    size_t size = found ? (size_t)(found - rest->data) : rest->size;
    *part = str_slice(*rest, 0, size);
    *rest = str_from(*rest, found ? size + 1 : size);
    return true;
}

char *str_copy(Arena *arena, Str text) {
    char *copy = arena_take(arena, text.size + 1);
    if (text.size)
        memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    return copy;
}

Str str_after_last(Str text, char separator) {
    const char *last = text.size ? memrchr(text.data, separator, text.size) : NULL;
    return last ? str_from(text, (size_t)(last - text.data) + 1) : text;
}

Str str_before_last(Str text, char separator) {
    size_t size = text.size - str_after_last(text, separator).size;
    return str_slice(text, 0, size - (size > 0));
}

Str str_leading_word(Str text) {
    size_t size = 0;
    while (size < text.size && is_word_byte(text.data[size]))
        size++;
    return str_slice(text, 0, size);
}
