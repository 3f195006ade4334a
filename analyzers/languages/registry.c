#include <pthread.h>

#include "analyzers/languages/c_family/c_family.h"
#include "analyzers/languages/languages.h"
#include "analyzers/syntax/language.h"
#include "base/path.h"
#include "base/suggest.h"

#define EACH_LANGUAGE(X)                                                                                     \
    X(c)                                                                                                     \
    X(cpp)                                                                                                   \
    X(python)                                                                                                \
    X(javascript)                                                                                            \
    X(flow)                                                                                                  \
    X(typescript)                                                                                            \
    X(tsx)                                                                                                   \
    X(go)                                                                                                    \
    X(rust)                                                                                                  \
    X(java)                                                                                                  \
    X(csharp)                                                                                                \
    X(kotlin)                                                                                                \
    X(ruby)                                                                                                  \
    X(php)                                                                                                   \
    X(bash)

#define DECLARE(name) extern const Language language_##name;
#define ADDRESS(name) &language_##name,

EACH_LANGUAGE(DECLARE)
static const Language *const languages[] = {EACH_LANGUAGE(ADDRESS)};

enum { LONGEST_EXTENSION = 8 };

static const Language *language_of_file_named(Str name) {
    for (size_t i = 0; i < COUNT(languages); i++)
        if (languages[i]->file_names && str_in(name, languages[i]->file_names))
            return languages[i];
    return NULL;
}

static LanguageHint hint_by_extension(const char *name) {
    const char *dot = strrchr(name, '.');
    char lower[LONGEST_EXTENSION + 1] = {0};
    if (!dot || strlen(dot + 1) > LONGEST_EXTENSION)
        return (LanguageHint){.may_be_script = !dot};
    for (size_t i = 0; dot[i + 1]; i++)
        lower[i] = (char)(dot[i + 1] | (is_upper(dot[i + 1]) ? 0x20 : 0));
    /* ".C" is C++ by an old Unix custom, and plain C from a disk that ignored case. */
    LanguageHint hint = {.is_ambiguous = strcmp(lower, "h") == 0 || strcmp(dot, ".C") == 0};
    for (size_t i = 0; i < COUNT(languages) && !hint.language; i++)
        if (str_in(str_of(lower), languages[i]->extensions))
            hint.language = languages[i];
    return hint;
}

LanguageHint language_hint(const char *path) {
    LanguageHint hint = hint_by_extension(path_name(path));
    const Language *by_name = hint.language ? NULL : language_of_file_named(str_of(path_name(path)));
    return by_name ? (LanguageHint){.language = by_name} : hint;
}

static size_t index_of(const Language *language) {
    size_t index = 0;
    while (index + 1 < COUNT(languages) && languages[index] != language)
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

/* By the pragma at the top, or by a line that only Flow allows. */
static bool has_flow_types(Str text) {
    enum { HEADER_SIZE = 2048 };
    Str header = str_slice(text, 0, min_size(text.size, HEADER_SIZE));
    return str_contains(header, " @flow") || str_contains(header, " @noflow") ||
           str_starts(text, "import type ") || str_contains(text, "\nimport type ") ||
           str_contains(text, "\nexport type ");
}

/* Tcl programs start as shell scripts that run themselves again. */
static bool restarts_as_tcl(Str text) {
    enum { PREAMBLE_SIZE = 512 };
    Str start = str_slice(text, 0, str_starts(text, "#!") ? min_size(text.size, PREAMBLE_SIZE) : 0);
    return (str_contains(start, "exec wish") || str_contains(start, "exec tclsh")) &&
           (str_contains(start, " \"$0\" ") || str_contains(start, " \"$argv0\" ")) &&
           !str_contains(start, "dirname");
}

const char *language_unknown_script(Str text) {
    static const char *const others[][2] = {
        {"AWK", "awk gawk"},          {"Elixir", "elixir"},  {"fish", "fish"},
        {"Groovy", "groovy"},         {"Lua", "lua luajit"}, {"Perl", "perl"},
        {"PowerShell", "pwsh"},       {"R", "Rscript"},      {"Swift", "swift"},
        {"Tcl", "expect tclsh wish"}, {"zsh", "zsh"}};
    for (size_t i = 0; str_starts(text, "#!") && i < COUNT(others); i++)
        if (str_in(interpreter_of(str_slice(text, 2, str_find(text, "\n"))), others[i][1]))
            return others[i][0];
    return restarts_as_tcl(text) ? "Tcl" : NULL;
}

const Language *language_detect(LanguageHint hint, Str text, Arena *scratch) {
    if (restarts_as_tcl(text))
        return NULL;
    if (hint.is_ambiguous && c_text_is_cpp(text, scratch))
        return &language_cpp;
    if (hint.language == &language_javascript && has_flow_types(text))
        return &language_flow;
    if (!hint.may_be_script || !str_starts(text, "#!"))
        return hint.language;
    Str interpreter = interpreter_of(str_slice(text, 2, str_find(text, "\n")));
    for (size_t i = 0; i < COUNT(languages); i++)
        if (str_in(interpreter, languages[i]->interpreters))
            return languages[i];
    return NULL;
}

const char *language_id(const Language *language) {
    return language->id;
}

const Language *language_dialect(const char *id, size_t index) {
    for (size_t i = 0; i < COUNT(languages); i++)
        if (strcmp(languages[i]->id, id) == 0 && index-- == 0)
            return languages[i];
    return NULL;
}

StringList language_ids(Arena *arena) {
    StringList ids = {0};
    for (size_t i = 0; i < COUNT(languages); i++)
        if (name_index(languages[i]->id, ids.items, ids.count) == ids.count)
            array_push(arena, ids, languages[i]->id);
    return ids;
}

bool language_roles(const RoleTable **out, const Language *language, Error *err) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static const RoleTable *tables[COUNT(languages)];
    static Arena arena;
    size_t index = index_of(language);
    pthread_mutex_lock(&lock);
    bool ok =
        tables[index] || roles_compile(&tables[index], language->grammar(), language->rules, &arena, err);
    *out = tables[index];
    pthread_mutex_unlock(&lock);
    return ok;
}
