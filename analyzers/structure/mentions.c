#include "analyzers/structure/mentions.h"

#include "base/hash.h"
#include "model/embedding.h"

/* A slot holds this bit, and above it the position of a watched name's offsets plus one. */
enum { WAS_NOTED = 1, LONGEST_FOLDED = 128 };

bool next_word(Str *rest, Str *word) {
    size_t start = 0;
    while (start < rest->size && !is_word_byte(rest->data[start]))
        start += rest->data[start] == '\\' && start + 1 < rest->size && strchr("ntr", rest->data[start + 1])
                     ? 2
                     : 1;
    *word = str_leading_word(str_from(*rest, start));
    *rest = str_from(*rest, start + word->size);
    return word->size > 0;
}

static bool is_bare(Str name) {
    return name.size && is_word_byte(name.data[0]) && is_word_byte(name.data[name.size - 1]);
}

uint32_t mention_key(const Outline *outline, Str name) {
    char folded[LONGEST_FOLDED];
    Str rest = name, word;
    if (name.size > 2 && str_starts(name, "`") && str_ends(name, "`"))
        rest = name = str_slice(name, 1, name.size - 1);
    if (!is_bare(name) && next_word(&rest, &word))
        name = word;
    if (!(outline->naming & NAMING_IGNORES_CASE) || name.size > sizeof folded)
        return (uint32_t)hash_str(name);
    for (size_t i = 0; i < name.size; i++)
        folded[i] = (char)(name.data[i] | (is_upper(name.data[i]) ? 0x20 : 0));
    return (uint32_t)hash_str((Str){folded, name.size});
}

void mentions_watch(Mentions *mentions, Str name) {
    uint32_t *slot = map_at(&mentions->slots, mention_key(mentions->outline, name));
    if (*slot)
        return;
    array_push(mentions->slots.arena, mentions->offsets, (IndexList){0});
    *slot = (uint32_t)mentions->offsets.count << 1;
}

static void note(Mentions *mentions, uint32_t key, uint32_t offset) {
    uint32_t *slot = map_at(&mentions->slots, key);
    if (!(*slot & WAS_NOTED))
        array_push(mentions->slots.arena, mentions->noted, key);
    *slot |= WAS_NOTED;
    IndexList *offsets = *slot > WAS_NOTED ? &mentions->offsets.items[(*slot >> 1) - 1] : NULL;
    if (offsets)
        array_push(mentions->slots.arena, *offsets, offset);
}

void mentions_note_token(Mentions *mentions, const Token *token) {
    Str text = outline_text(mentions->outline, token->span);
    bool ignores_case = mentions->outline->naming & NAMING_IGNORES_CASE;
    /* Where case is ignored, `$user` must not pass for the class `User`. */
    if (token->kind == TOKEN_OPERATOR ? !is_word_byte(text.data[0]) : ignores_case && text.data[0] == '$')
        return;
    note(mentions, is_bare(text) && !ignores_case ? token->hash : mention_key(mentions->outline, text),
         token->span.start);
}

void mentions_note_words(Mentions *mentions, Span span) {
    for (Str rest = outline_text(mentions->outline, span), word; next_word(&rest, &word);)
        if (!is_digit(word.data[0]))
            note(mentions, mention_key(mentions->outline, word), span.start);
}

void mentions_note_host(Mentions *mentions) {
    const Outline *outline = mentions->outline;
    Str rest =
        outline->embedding ? (Str){outline->embedding->names.data, outline->embedding->names.size} : (Str){0};
    for (Str word; rest.size && next_word(&rest, &word);)
        note(mentions, mention_key(outline, word), (uint32_t)outline->text.size);
}

static int compare_offsets(const void *a, const void *b) {
    return compare_sizes(*(const uint32_t *)a, *(const uint32_t *)b);
}

size_t mentions_count(Mentions *mentions, Str name, Span span) {
    for (size_t i = 0; !mentions->is_sorted && i < mentions->offsets.count; i++)
        array_sort(mentions->offsets.items[i], compare_offsets);
    mentions->is_sorted = true;
    IndexList offsets =
        mentions->offsets.items[(map_get(&mentions->slots, mention_key(mentions->outline, name)) >> 1) - 1];
    return count_at_most(offsets.items, offsets.count, span.end - 1) -
           (span.start ? count_at_most(offsets.items, offsets.count, span.start - 1) : 0);
}
