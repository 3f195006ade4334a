#include "analyzers/semantic/words.h"

enum { LONGEST_WORD = 24 };

static bool is_letter(char c) {
    return is_lower(c) || is_upper(c);
}

/* In `parseURLPart`, words start at the U and at the last P. */
static bool starts_word(Str text, size_t at) {
    return is_upper(text.data[at]) &&
           (is_lower(text.data[at - 1]) || (at + 1 < text.size && is_lower(text.data[at + 1])));
}

bool name_next_word(Str *rest, Str *word) {
    size_t start = 0;
    while (start < rest->size && !is_letter(rest->data[start]))
        start++;
    size_t end = start + (start < rest->size);
    while (end < rest->size && is_letter(rest->data[end]) && !starts_word(*rest, end))
        end++;
    *word = str_slice(*rest, start, end);
    *rest = str_from(*rest, end);
    return end > start;
}

static bool is_listed(Str word, const char *words) {
    char folded[LONGEST_WORD];
    if (word.size > sizeof folded)
        return false;
    for (size_t i = 0; i < word.size; i++)
        folded[i] = (char)(word.data[i] | 0x20);
    return str_in((Str){folded, word.size}, words);
}

bool name_has_word(Str name, const char *words) {
    for (Str word; name_next_word(&name, &word);)
        if (is_listed(word, words))
            return true;
    return false;
}

bool name_starts_with(Str name, const char *words) {
    Str word;
    return name_next_word(&name, &word) && is_listed(word, words);
}

uint64_t word_hash(Str word) {
    uint64_t hash = 0;
    for (size_t i = 0; i < word.size; i++)
        hash = (hash + (uint8_t)(word.data[i] | 0x20)) * 0x9E3779B97F4A7C15ULL;
    return hash;
}
