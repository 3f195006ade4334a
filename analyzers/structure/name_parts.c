#include "analyzers/structure/name_parts.h"

#include "analyzers/structure/mentions.h"
#include "base/hash.h"

/* Where in a name a part may stand. */
enum { AT_START = 1, AT_END = 2, INSIDE = 4, ANYWHERE = 7 };
enum { SHORTEST_LOOSE_PART = 3 };

static void add_part(Map *parts, Str word, uint32_t places) {
    *map_at(parts, hash_str(word)) |= places;
}

static void add_pasted_words(Map *parts, Str directive) {
    for (Str rest = directive, word; next_word(&rest, &word);) {
        Str before = str_slice(directive, 0, (size_t)(word.data - directive.data));
        while (before.size && (is_space(before.data[before.size - 1]) || str_ends(before, "\\")))
            before.size--;
        Str after = str_slice(rest, 0, min_size(rest.size, strlen(" ##")));
        if (str_ends(before, "##") || str_contains(after, "##"))
            add_part(parts, word, ANYWHERE);
    }
}

/* After `#define TYPE list`, a header that serves as a template may paste `list_add` together. */
static void add_defined_word(Map *parts, Str directive) {
    Str words[4] = {{0}};
    size_t count = 0;
    while (count < COUNT(words) && next_word(&directive, &words[count]))
        count++;
    if (count == 3 && str_is(words[0], "define"))
        add_part(parts, words[2], AT_START | AT_END);
}

static void add_directive_parts(Map *parts, Str directive) {
    add_pasted_words(parts, directive);
    add_defined_word(parts, directive);
}

/* A string that ends in a word and is joined to something, or a word beside a placeholder or an underscore.
 */
static void add_string_parts(Map *parts, const Outline *outline, size_t token) {
    Str text = outline_token_text(outline, token);
    bool is_joined = str_in(outline_token_text(outline, token + 1), "+ . ${ #{ {");
    for (Str rest = text, word; next_word(&rest, &word);) {
        bool precedes_value = rest.size <= 1 ? is_joined : strchr("%{$#", rest.data[0]) != NULL;
        if (precedes_value || str_ends(word, "_"))
            add_part(parts, word, AT_START);
        if (str_starts(word, "s_")) /* after "%s" */
            word = str_from(word, 1);
        if (str_starts(word, "_"))
            add_part(parts, word, AT_END);
    }
}

/* Outside functions a call can only be a macro's, and inside, one in capitals is. */
static bool is_macro_argument(const Outline *outline, size_t token, bool is_in_shouted_call) {
    return (outline->tokens.items[token].function == NO_INDEX || is_in_shouted_call) &&
           str_in(outline_token_text(outline, token - 1), "( ,") &&
           str_in(outline_token_text(outline, token + 1), ") ,");
}

static void add_macro_parts(Map *parts, const Outline *outline) {
    bool is_in_shouted_call = false;
    for (size_t i = 0; i < outline->tokens.count; i++) {
        Str text = outline_token_text(outline, i);
        if (outline->tokens.items[i].kind == TOKEN_DIRECTIVE)
            add_directive_parts(parts, text);
        else if (outline_token_is(outline, i, '(') || outline_token_is(outline, i, ')'))
            is_in_shouted_call = text.data[0] == '(' && str_is_shouted(outline_token_text(outline, i - 1));
        else if (is_word_byte(text.data[0]) && is_macro_argument(outline, i, is_in_shouted_call))
            add_part(parts, text,
                     outline->tokens.items[i].function == NO_INDEX ? ANYWHERE : AT_START | AT_END);
    }
}

Map name_parts_collect(const Outline *outline, Arena *arena) {
    Map parts = {.arena = arena};
    if (outline->naming & NAMING_HAS_MACROS)
        add_macro_parts(&parts, outline);
    for (size_t i = 0; i < outline->tokens.count && !(outline->naming & NAMING_HAS_MACROS); i++)
        if (outline->tokens.items[i].kind == TOKEN_LITERAL)
            add_string_parts(&parts, outline, i);
    return parts;
}

static bool is_seam(Str name, size_t at) {
    return at == 0 || at == name.size || name.data[at] == '_' || name.data[at - 1] == '_' ||
           is_digit(name.data[at]) != is_digit(name.data[at - 1]) ||
           (is_upper(name.data[at]) && is_lower(name.data[at - 1]));
}

static bool has_part(const Map *parts, Str name, size_t start, size_t end) {
    uint32_t place = (start == 0 ? AT_START : 0) | (end == name.size ? AT_END : 0);
    Str part = str_slice(name, start, end);
    /* A short part turns up in any name by chance, unless it stands at the seams of its words. */
    bool stands_out = (is_seam(name, start) && is_seam(name, end) && !str_in(part, "_ __")) ||
                      (place && part.size >= SHORTEST_LOOSE_PART);
    return stands_out && part.size < name.size && (map_get(parts, hash_str(part)) & (place ? place : INSIDE));
}

bool name_may_be_assembled(const Map *parts, Str name) {
    for (size_t start = 0; parts->count && start < name.size; start++)
        for (size_t end = is_seam(name, start) ? start + 1 : name.size; end <= name.size; end++)
            if (has_part(parts, name, start, end))
                return true;
    return false;
}
