#include "runner/sandbox/java.h"

#include "base/memory.h"

typedef struct {
    Str previous, package;
    Str type, public_type, main_type; /* top-level ones */
    size_t depth;
    bool is_public;
} Outline;

static const struct {
    const char *opener, *closer;
    bool has_escapes;
} enclosures[] = {
    {"//", "\n"}, {"/*", "*/"}, {"\"\"\"", "\"\"\"", true}, {"\"", "\"", true}, {"'", "'", true}};

static bool is_name_byte(char c) {
    return is_word_byte(c) || c == '$' || c == '.';
}

/* The size of the comment or literal that starts `text`, or 0. */
static size_t enclosed_size(Str text) {
    for (size_t i = 0; i < COUNT(enclosures); i++) {
        if (!str_starts(text, enclosures[i].opener))
            continue;
        size_t at = strlen(enclosures[i].opener);
        while (at < text.size && !str_starts(str_from(text, at), enclosures[i].closer))
            at += 1 + (enclosures[i].has_escapes && text.data[at] == '\\');
        return min_size(at + strlen(enclosures[i].closer), text.size);
    }
    return 0;
}

static void note_top_level(Outline *outline, Str token) {
    if (str_is(outline->previous, "package"))
        outline->package = token;
    outline->is_public |= str_is(token, "public");
    if (!outline->previous.size || !str_in(outline->previous, "class interface enum record"))
        return;
    outline->type = token;
    if (outline->is_public)
        outline->public_type = token;
    outline->is_public = false;
}

static void note_token(Outline *outline, Str token) {
    if (outline->depth == 0)
        note_top_level(outline, token);
    bool is_main = outline->depth == 1 && str_is(outline->previous, "void") && str_is(token, "main");
    if (is_main && (!outline->main_type.size || str_equal(outline->type, outline->public_type)))
        outline->main_type = outline->type;
    outline->depth += str_is(token, "{");
    outline->depth -= outline->depth && str_is(token, "}");
    outline->previous = token;
}

static Outline read_outline(Str rest) {
    Outline outline = {0};
    while (rest.size) {
        size_t skipped = is_space(rest.data[0]) ? 1 : enclosed_size(rest), size = 1;
        while (is_name_byte(rest.data[0]) && size < rest.size && is_name_byte(rest.data[size]))
            size++;
        if (!skipped)
            note_token(&outline, str_slice(rest, 0, size));
        rest = str_from(rest, skipped ? skipped : size);
    }
    return outline;
}

JavaNames java_names(Str source, const char *file, Arena *arena) {
    Outline outline = read_outline(source);
    if (outline.public_type.size && is_name_byte(outline.public_type.data[0]))
        file = arena_printf(arena, "%.*s.java", STR_ARG(outline.public_type));
    Str name = outline.main_type.size ? outline.main_type : str_before_last(str_of(file), '.');
    if (!outline.package.size)
        return (JavaNames){file, str_copy(arena, name)};
    return (JavaNames){file, arena_printf(arena, "%.*s.%.*s", STR_ARG(outline.package), STR_ARG(name))};
}
