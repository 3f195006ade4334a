#include "runner/fix/names.h"
#include "runner/log/match.h"

enum { SHORTEST_NAME = 3 };

#define PYTHON_BUILTINS                                                                                      \
    "abs all any bool bytes callable dict divmod enumerate filter float getattr hasattr int isinstance len " \
    "list map max min next open print range repr reversed round set sorted str sum super tuple zip True "    \
    "False None self Exception ValueError TypeError KeyError"

/* The one candidate that is a slip away from the name. */
typedef struct {
    Str name, found;
    bool is_ambiguous;
} Guess;

Str missing_name(Str message, bool *is_member) {
    static const struct {
        const char *pattern;
        bool is_member;
    } forms[] = {{"%sNameError: name '%s' is not defined%s"},
                 {"%sReferenceError: %w is not defined"},
                 {"%sCannot find name '%s'%s"},
                 {"%scannot find symbol: %w"},
                 {"%sundefined: %w"},
                 {"%shas no attribute '%s'%s", true},
                 {"%sTypeError: %w is not a function", true},
                 {"%sProperty '%s' does not exist%s", true},
                 {"%shas no field or method %s)", true}};
    Match found;
    for (size_t i = 0; i < COUNT(forms); i++) {
        if (!match(&found, message, forms[i].pattern))
            continue;
        Str name = str_slice(found.part[1], 0, str_find(found.part[1], "("));
        *is_member = forms[i].is_member || str_contains(name, ".");
        return str_after_last(name, '.');
    }
    return str_of("");
}

/* One letter added, dropped or replaced, or two swapped. */
static bool is_one_slip(Str a, Str b) {
    while (a.size && b.size && a.data[0] == b.data[0]) {
        a = str_from(a, 1);
        b = str_from(b, 1);
    }
    while (a.size && b.size && a.data[a.size - 1] == b.data[b.size - 1]) {
        a.size--;
        b.size--;
    }
    return max_size(a.size, b.size) == 1 ||
           (a.size == 2 && str_equal((Str){(char[]){a.data[1], a.data[0]}, 2}, b));
}

static void consider(Guess *guess, Str candidate) {
    if (candidate.size < SHORTEST_NAME || !is_one_slip(guess->name, candidate))
        return;
    guess->is_ambiguous |= guess->found.size && !str_equal(guess->found, candidate);
    guess->found = candidate;
}

/* A member may well be defined in another file. */
static void consider_functions(Guess *guess, const Review *review, const char *language) {
    for (const ReviewFile *file = review->files.items; file < review->files.items + review->files.count;
         file++)
        for (size_t i = 0;
             file->language && !strcmp(file->language, language) && i < file->facts->functions.count; i++)
            consider(guess, str_of(facts_text(file->facts, file->facts->functions.items[i].name)));
}

static Str meant_name(const EditedFile *piece, Str message, Str name, const Review *review) {
    Match found;
    if (match(&found, message, "%sDid you mean: '%s'?") || match(&found, message, "%sDid you mean '%s'?"))
        return found.part[1];
    Guess guess = {name, {"", 0}, name.size < SHORTEST_NAME};
    const Outline *outline = &piece->outline;
    for (size_t i = 0; i < outline->tokens.count; i++)
        if (outline->tokens.items[i].kind == TOKEN_VARIABLE || outline->tokens.items[i].kind == TOKEN_NAME)
            consider(&guess, outline_token_text(outline, i));
    for (Str rest = str_of(strcmp(piece->language, "python") ? "" : PYTHON_BUILTINS), word;
         str_split(&rest, ' ', &word);)
        consider(&guess, word);
    if (!guess.found.size)
        consider_functions(&guess, review, piece->language);
    return guess.is_ambiguous ? str_of("") : guess.found;
}

const char *correct_spelling(EditedFile *piece, const Diagnosis *diagnosis, Str name, const Review *review) {
    const Outline *outline = &piece->outline;
    const char *meant = str_copy(piece->arena, meant_name(piece, str_of(diagnosis->message), name, review));
    size_t before = piece->splices.count;
    for (size_t i = 0; *meant && i < outline->tokens.count; i++)
        if (outline->tokens.items[i].line == diagnosis->place.line &&
            str_equal(outline_token_text(outline, i), name))
            edited_file_splice(piece, outline->tokens.items[i].span, meant);
    return piece->splices.count > before
               ? arena_printf(piece->arena, "correct %.*s to %s", STR_ARG(name), meant)
               : NULL;
}
