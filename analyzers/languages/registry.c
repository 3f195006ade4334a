#include "analyzers/languages/languages.h"
#include "analyzers/syntax/language.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/suggest.h"

/* Generated from the list in analyzers/meson.build. */
extern const Language *const known_languages[];
extern const size_t known_language_count;

enum { LONGEST_EXTENSION = 8 };

static bool is_listed(Str word, const char *words) {
    return words && str_in(word, words);
}

static const Language *language_of_file_named(Str name) {
    for (size_t i = 0; i < known_language_count; i++)
        if (is_listed(name, known_languages[i]->file_names))
            return known_languages[i];
    return NULL;
}

static LanguageHint hint_by_extension(const char *name) {
    const char *dot = strrchr(name, '.');
    char lower[LONGEST_EXTENSION + 1] = {0};
    if (!dot || strlen(dot + 1) > LONGEST_EXTENSION)
        return (LanguageHint){.may_be_script = !dot};
    for (size_t i = 0; dot[i + 1]; i++)
        lower[i] = (char)(dot[i + 1] | (is_upper(dot[i + 1]) ? 0x20 : 0));
    LanguageHint hint = {0};
    for (size_t i = 0; i < known_language_count && !hint.language; i++)
        if (str_in(str_of(lower), known_languages[i]->extensions))
            hint.language = known_languages[i];
    hint.is_ambiguous = hint.language && is_listed(str_of(dot + 1), hint.language->shared_extensions);
    return hint;
}

LanguageHint language_hint(const char *path) {
    LanguageHint hint = hint_by_extension(path_name(path));
    const Language *by_name = hint.language ? NULL : language_of_file_named(str_of(path_name(path)));
    return by_name ? (LanguageHint){.language = by_name} : hint;
}

static size_t index_of(const Language *language) {
    size_t index = 0;
    while (index + 1 < known_language_count && known_languages[index] != language)
        index++;
    return index;
}

uint64_t language_hint_key(LanguageHint hint) {
    return hint.language ? 2 + index_of(hint.language) * 2 + hint.is_ambiguous : 0;
}

/* The program that a shebang line runs, past `env` and its options, without a version. */
static Str interpreter_of(Str line) {
    Str word;
    while (str_split(&line, ' ', &word)) {
        const char *slash = memrchr(word.data, '/', word.size);
        word = str_trim(slash ? str_from(word, (size_t)(slash - word.data) + 1) : word);
        if (word.size == 0 || str_in(word, "env npx") || str_starts(word, "-") || str_contains(word, "="))
            continue;
        while (word.size && (is_digit(word.data[word.size - 1]) || str_ends(word, ".")))
            word.size--;
        return word;
    }
    return str_of("");
}

/* Tcl programs start as shell scripts that run themselves again. */
static bool restarts_as_tcl(Str text) {
    enum { PREAMBLE_SIZE = 512 };
    Str start = str_slice(text, 0, str_starts(text, "#!") ? min_size(text.size, PREAMBLE_SIZE) : 0);
    return (str_contains(start, "exec wish") || str_contains(start, "exec tclsh")) &&
           (str_contains(start, " \"$0\" ") || str_contains(start, " \"$argv0\" ")) &&
           !str_contains(start, "dirname");
}

/* Objective-C has C's extension for its headers. */
static bool is_objective_c(LanguageHint hint, Str text) {
    return hint.is_ambiguous && str_contains(text, "\n@end") &&
           (str_contains(text, "@interface ") || str_contains(text, "@protocol "));
}

/* Qt's translations and Tiled's tile sets have the extensions of TypeScript. */
static bool is_xml(LanguageHint hint, Str text) {
    return hint.language && strcmp(hint.language->id, "typescript") == 0 && str_starts(text, "<?xml ");
}

const char *language_unknown_content(LanguageHint hint, Str text) {
    static const char *const others[][2] = {
        {"AWK", "awk gawk"},          {"Elixir", "elixir"}, {"fish", "fish"},       {"Groovy", "groovy"},
        {"Lua", "lua luajit"},        {"Perl", "perl"},     {"PowerShell", "pwsh"}, {"R", "Rscript"},
        {"Tcl", "expect tclsh wish"}, {"zsh", "zsh"}};
    for (size_t i = 0; str_starts(text, "#!") && i < COUNT(others); i++)
        if (str_in(interpreter_of(str_slice(text, 2, str_find(text, "\n"))), others[i][1]))
            return others[i][0];
    return is_objective_c(hint, text) ? "Objective-C" : restarts_as_tcl(text) ? "Tcl" : NULL;
}

const Language *language_detect(LanguageHint hint, Str text, Arena *scratch) {
    if (is_xml(hint, text) || is_objective_c(hint, text) || restarts_as_tcl(text))
        return NULL;
    if (hint.language && hint.language->detect)
        return hint.language->detect(text, hint.is_ambiguous, scratch);
    if (!hint.may_be_script || !str_starts(text, "#!"))
        return hint.language;
    Str interpreter = interpreter_of(str_slice(text, 2, str_find(text, "\n")));
    for (size_t i = 0; i < known_language_count; i++)
        if (str_in(interpreter, known_languages[i]->interpreters))
            return known_languages[i];
    return NULL;
}

const char *language_id(const Language *language) {
    return language->id;
}

const Language *language_dialect(const char *id, size_t index) {
    for (size_t i = 0; i < known_language_count; i++)
        if (strcmp(known_languages[i]->id, id) == 0 && !known_languages[i]->find_code && index-- == 0)
            return known_languages[i];
    return NULL;
}

StringList language_ids(Arena *arena) {
    StringList ids = {0};
    for (size_t i = 0; i < known_language_count; i++)
        if (name_index(known_languages[i]->id, ids.items, ids.count) == ids.count)
            array_push(arena, ids, known_languages[i]->id);
    return ids;
}

bool language_is_host(const Language *language) {
    return language && language->find_code;
}

bool language_holds_data(const Language *language) {
    return language && (language->traits & TRAIT_HOLDS_DATA);
}

bool language_has(const char *id, unsigned trait) {
    const Language *language = id ? language_dialect(id, 0) : NULL;
    return language && (language->traits & trait);
}

uint64_t language_family(const char *id) {
    const Language *language = id ? language_dialect(id, 0) : NULL;
    return language ? hash_str(str_of(language->family ? language->family : id)) : 0;
}

bool language_reexports(const char *id, const char *path) {
    return id && is_listed(str_of(path_name(path)), language_dialect(id, 0)->reexporting_files);
}

bool language_is_stub(const char *id, const char *path) {
    const char *suffix = id ? language_dialect(id, 0)->stub_suffix : NULL;
    return suffix && str_ends(str_of(path), suffix);
}
