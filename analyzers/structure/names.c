/* The names that a file mentions, and its private functions that are not among them. */
#include "analyzers/analyzer.h"
#include "analyzers/structure/lint_markers.h"
#include "analyzers/structure/mentions.h"
#include "analyzers/structure/name_parts.h"

enum { LONGEST_PROTOTYPE = 64 };

static bool is_plain_word(Str word) {
    return word.size && is_word_byte(word.data[0]) && word.data[0] != '_' && !str_is_shouted(word) &&
           !str_is(word, "static");
}

/* `static int name(void);`, with nothing in it that could be an attribute. */
static bool is_prototype(const Outline *outline, size_t token) {
    if (!outline_token_is(outline, token + 1, '('))
        return false;
    size_t start = token - 1, end = token + 2;
    while (token - start < LONGEST_PROTOTYPE &&
           (outline_token_is(outline, start, '*') || is_plain_word(outline_token_text(outline, start))))
        start--;
    while (end - token < LONGEST_PROTOTYPE && !str_in(outline_token_text(outline, end), "( )"))
        end++;
    return str_is(outline_token_text(outline, start), "static") && outline_token_is(outline, end + 1, ';');
}

static bool only_declares(const Outline *outline, size_t index) {
    const Token *token = &outline->tokens.items[index];
    if (token->function != NO_INDEX)
        return outline->functions.items[token->function].name_offset == token->span.start;
    return (outline->naming & NAMING_HAS_MACROS) && is_prototype(outline, index);
}

static void note_code(Mentions *mentions, const Outline *outline) {
    for (size_t i = 0; i < outline->tokens.count; i++)
        if (outline->tokens.items[i].kind < TOKEN_LITERAL && !only_declares(outline, i))
            mentions_note_token(mentions, &outline->tokens.items[i]);
    for (size_t i = 0; i < outline->quoted_code.count; i++)
        mentions_note_words(mentions, outline->quoted_code.items[i]);
    mentions_note_host(mentions);
}

static void note_text(Mentions *mentions, const Outline *outline) {
    for (size_t i = 0; i < outline->tokens.count; i++)
        if (outline->tokens.items[i].kind >= TOKEN_LITERAL)
            mentions_note_words(mentions, outline->tokens.items[i].span);
    for (size_t i = 0; i < outline->comments.count; i++) {
        Str text = outline_text(outline, outline->comments.items[i]);
        /* Go's compiler reads the first two, and doctest runs the third. In a broken file, any may be code.
         */
        if (outline->errors.count || str_starts(text, "//go:") || str_starts(text, "//export ") ||
            str_contains(text, ">>> "))
            mentions_note_words(mentions, outline->comments.items[i]);
    }
}

/* Calling itself does not make it used, nor does the name that a lambda is bound to. */
static bool is_named(Mentions *mentions, const OutlineFunction *function) {
    Span own = function->span;
    own.start = (uint32_t)min_size(own.start, function->name_offset);
    return mentions_count(mentions, function->name, WHOLE_FILE) >
           mentions_count(mentions, function->name, own);
}

static Str first_word(Str name) {
    size_t start = min_size(name.size, 2);
    return str_slice(name, 0, min_size(start + str_find(str_from(name, start), "_") + 1, name.size));
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    Mentions mentions = {outline, {.arena = arena}};
    Map parts = {0};
    LintMarkers markers = {0};
    for (size_t i = 0; i < outline->functions.count; i++)
        if (outline->functions.items[i].reach)
            mentions_watch(&mentions, outline->functions.items[i].name);
    note_code(&mentions, outline);
    facts->file.names_in_code = (uint32_t)mentions.noted.count;
    note_text(&mentions, outline);
    facts->names = mentions.noted;
    for (uint32_t i = 0; i < outline->functions.count && !outline->errors.count; i++) {
        const OutlineFunction *function = &outline->functions.items[i];
        if (!function->reach || is_named(&mentions, function))
            continue;
        if (!parts.arena) {
            parts = name_parts_collect(outline, arena);
            markers = lint_markers_collect(outline, arena);
        }
        if (!name_may_be_assembled(&parts, function->name) &&
            !lint_markers_cover(&markers, facts->functions.items[i].line))
            array_push(arena, facts->unnamed,
                       (UnnamedFunction){i, mention_key(outline, function->name),
                                         mention_key(outline, first_word(function->name)), function->reach});
    }
}

const Analyzer analyzer_names = {.measure = measure};
