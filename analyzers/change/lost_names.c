/* Other tools report on files in any language, so definitions are told by their text alone. */
#include "analyzers/change/lost_names.h"

#include "base/hash.h"

#define IMPORTING "from import require use using"
#define DEFINING "class const def define enum fn fun func function interface let struct type val var"
#define MODIFIERS "abstract as async default export final mut private protected pub public static"

static Str text_of(TextLine line) {
    const char *end = memchr(line.start, '\n', (size_t)(line.end_of_file - line.start));
    return (Str){line.start, (size_t)((end ? end : line.end_of_file) - line.start)};
}

static bool take_word(Str *rest, Str *word) {
    size_t start = 0;
    while (start < rest->size && !is_word_byte(rest->data[start]))
        start++;
    *word = str_leading_word(str_from(*rest, start));
    *rest = str_from(*rest, start + word->size);
    return word->size > 0;
}

static bool assigns(Str rest) {
    return str_starts(rest, ":=") || (str_starts(rest, "=") && !str_starts(rest, "=="));
}

static void note_definitions(Map *defined, Str line, uint32_t value) {
    Str word;
    while (take_word(&line, &word) && str_in(word, MODIFIERS))
        continue;
    if (str_in(word, IMPORTING)) {
        while (take_word(&line, &word))
            *map_at(defined, hash_str(word)) = value && !str_in(word, IMPORTING " " MODIFIERS);
    } else if (str_in(word, DEFINING) ? take_word(&line, &word) : assigns(str_trim(line))) {
        *map_at(defined, hash_str(word)) = value;
    }
}

bool *lost_names_find(TextLines before, TextLines lines, Arena *arena) {
    Arena scratch = {0};
    Map lost = {.arena = &scratch};
    bool *uses_lost = arena_new(arena, bool, lines.count);
    for (size_t i = 0; i < before.count; i++)
        note_definitions(&lost, text_of(before.items[i]), 1);
    for (size_t i = 0; i < lines.count; i++)
        note_definitions(&lost, text_of(lines.items[i]), 0);
    for (size_t i = 0; i < lines.count; i++)
        for (Str rest = text_of(lines.items[i]), word; take_word(&rest, &word);)
            uses_lost[i] |= map_get(&lost, hash_str(word)) != 0;
    arena_free(&scratch);
    return uses_lost;
}
