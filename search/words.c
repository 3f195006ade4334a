#include "search/words.h"

#include <utf8proc.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/utf8.h"

/* A longer run is data, such as Base64. */
enum { LONGEST_WORD = 48 };

typedef enum { SHAPE_GAP, SHAPE_LOWER, SHAPE_UPPER, SHAPE_DIGIT, SHAPE_IDEOGRAPH } Shape;

static Shape shape_beyond_ascii(uint32_t code) {
    utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)code);
    if (category == UTF8PROC_CATEGORY_LU)
        return SHAPE_UPPER;
    if (category > UTF8PROC_CATEGORY_ND)
        return SHAPE_GAP;
    /* Chinese and Japanese put no space between words, so each character counts as one. */
    return code >= 0x3040 && code < 0xA000 ? SHAPE_IDEOGRAPH : SHAPE_LOWER;
}

static Shape shape_at(Str text, size_t at, size_t *size) {
    char byte = at < text.size ? text.data[at] : ' ';
    uint32_t code = 0;
    *size = byte & 0x80 ? max_size(utf8_decode(str_from(text, at), &code), 1) : 1;
    if (byte & 0x80)
        return *size > 1 ? shape_beyond_ascii(code) : SHAPE_GAP;
    if (is_lower(byte))
        return SHAPE_LOWER;
    if (is_upper(byte))
        return SHAPE_UPPER;
    return is_digit(byte) ? SHAPE_DIGIT : SHAPE_GAP;
}

static size_t run_end(Str text, size_t at, Shape shape) {
    size_t size = 0;
    while (shape_at(text, at, &size) == shape)
        at += size;
    return at;
}

/* The last of several capitals starts the next word, except in the likes of `URLs` and `IPv6`. */
static size_t capitalised_end(Str text, size_t start) {
    size_t capitals_end = run_end(text, start, SHAPE_UPPER), end = run_end(text, capitals_end, SHAPE_LOWER);
    Str tail = str_slice(text, capitals_end, end);
    size_t last = utf8_prefix(text, capitals_end - 1).size;
    return last == start || tail.size == 0 || str_in(tail, "s v") ? end : last;
}

/* Moves the next word of `*rest` to `*word`, as it is spelt. False when there is none left. */
static bool words_next(Str *rest, Str *word) {
    size_t start = 0, size = 0;
    Shape shape = SHAPE_GAP;
    while (start < rest->size && (shape = shape_at(*rest, start, &size)) == SHAPE_GAP)
        start += size;
    if (shape == SHAPE_GAP)
        return false;
    size_t end = start + size;
    if (shape != SHAPE_IDEOGRAPH)
        end = shape == SHAPE_UPPER ? capitalised_end(*rest, start) : run_end(*rest, start, shape);
    *word = str_slice(*rest, start, min_size(end, start + LONGEST_WORD));
    *rest = str_from(*rest, end);
    return true;
}

bool word_is_filler(Str word) {
    /* By length. The keywords among them are in too many bodies to tell one from another. */
    static const char *const fillers[] = {"",
                                          "a s",
                                          "an as at be by if in is it of on or to we",
                                          "and are for its the was",
                                          "from into that then this when will with",
                                          "given their these which",
                                          "return",
                                          "returns whether"};
    if (word.size == 0 || word.size >= COUNT(fillers))
        return false;
    for (const char *filler = fillers[word.size];; filler += word.size + 1) {
        if (filler[0] == word.data[0] && memcmp(filler, word.data, word.size) == 0)
            return true;
        if (!filler[word.size])
            return false;
    }
}

static void add_words(Buffer *words, Str text, bool keeps_fillers) {
    for (Str word; words_next(&text, &word);) {
        char *lower = buffer_reserve(words, word.size + 1);
        for (size_t i = 0; i < word.size; i++)
            lower[i] = is_upper(word.data[i]) ? word.data[i] | 0x20 : word.data[i];
        lower[word.size] = ' ';
        if (keeps_fillers || !word_is_filler((Str){lower, word.size}))
            words->size += word.size + 1;
    }
}

void words_add(Buffer *words, Str text) {
    add_words(words, text, true);
}

void words_add_telling(Buffer *words, Str text) {
    add_words(words, text, false);
}

size_t words_count(Str words) {
    size_t count = 0;
    for (size_t i = 0; i < words.size; i++)
        count += words.data[i] == ' ';
    return count;
}

Str words_of_name(Str name, Arena *arena) {
    Buffer words = {.arena = arena};
    words_add(&words, name);
    return words.size ? buffer_str(&words) : name;
}

int64_t name_key(Str name, Arena *arena) {
    return (int64_t)hash_str(str_replace(arena, words_of_name(name, arena), " ", ""));
}
