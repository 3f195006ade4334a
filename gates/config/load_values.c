#include <math.h>

#include "base/buffer.h"
#include "base/suggest.h"
#include "gates/config/loader.h"

#define LARGEST_NUMBER 1e9

static const char *quoted_key(const Loader *loader, const Json *value) {
    return arena_printf(loader->arena, "\"%s\"", value->key);
}

bool load_choice(size_t *out, const Loader *loader, const Json *value, const char *what, StringList names) {
    if (!json_expect(value, JSON_STRING, arena_printf(loader->arena, "a %s", what), loader->err))
        return false;
    *out = name_index(value->string, names.items, names.count);
    return *out < names.count ||
           json_fail(loader->err, value->place, "unknown %s \"%s\". %s", what, value->string,
                     suggest_sentence(loader->arena, value->string, names.items, names.count));
}

bool load_number(double *out, const Loader *loader, const Json *value, double least, bool is_whole) {
    if (!json_expect(value, JSON_NUMBER, quoted_key(loader, value), loader->err))
        return false;
    *out = value->number;
    if (*out >= least && *out <= LARGEST_NUMBER && (!is_whole || *out == floor(*out)))
        return true;
    return json_fail(loader->err, value->place, "\"%s\" must be a %snumber from %.0f to %.0f, not %.10g",
                     value->key, is_whole ? "whole " : "", least, LARGEST_NUMBER, *out);
}

bool load_strings(const Json **out, const Loader *loader, const Json *value) {
    if (value->type == JSON_STRING) {
        Json *only = arena_copy(loader->arena, value, sizeof *value);
        only->next = NULL;
        *out = only;
        return true;
    }
    if (!json_expect(value, JSON_ARRAY, quoted_key(loader, value), loader->err))
        return false;
    for (const Json *item = value->first; item; item = item->next)
        if (!json_expect(item, JSON_STRING, arena_printf(loader->arena, "an entry of \"%s\"", value->key),
                         loader->err))
            return false;
    *out = value->first;
    return true;
}

/* People write "./src" for what .gitignore spells "/src". */
static Str without_dot(const char *text, Arena *arena) {
    bool is_negated = text[0] == '!';
    if (!str_starts(str_of(text + is_negated), "./"))
        return str_of(text);
    return str_of(arena_printf(arena, "%s%s", is_negated ? "!" : "", text + is_negated + 1));
}

enum { MOST_ALTERNATIVES = 256 };

/* The first `{a,b}` that holds no other braces. It is empty if there is none. */
static Str alternatives_in(Str text) {
    size_t open = text.size;
    for (size_t i = 0; i < text.size; i += text.data[i] == '\\' ? 2 : 1) {
        if (text.data[i] == '{')
            open = i;
        else if (text.data[i] == '}' && open < i && str_contains(str_slice(text, open, i), ","))
            return str_slice(text, open + 1, i);
    }
    return str_of("");
}

/* Writes `*.{c,h}` out as `*.c` and `*.h`. It stops once there are too many. */
static StringList expand_braces(const char *pattern, Arena *arena) {
    StringList pending = {0}, done = {0};
    array_push(arena, pending, pattern);
    for (size_t i = 0; i < pending.count && done.count <= MOST_ALTERNATIVES; i++) {
        const char *text = pending.items[i];
        Str choices = alternatives_in(str_of(text));
        if (choices.size == 0 || pending.count > (size_t)4 * MOST_ALTERNATIVES) {
            array_push(arena, done, text);
            continue;
        }
        Str rest = str_of(arena_printf(arena, "%.*s,", STR_ARG(choices)));
        for (Str choice; str_split(&rest, ',', &choice);)
            array_push(arena, pending,
                       arena_printf(arena, "%.*s%.*s%s", (int)(choices.data - 1 - text), text,
                                    STR_ARG(choice), choices.data + choices.size + 1));
    }
    return done;
}

static const char *escaped_folder(const Loader *loader) {
    Buffer glob = {.arena = loader->arena};
    for (const char *at = loader->folder; *at; at++)
        buffer_printf(&glob, "%s%c", is_among(*at, "*?[]\\") ? "\\" : "", *at);
    return buffer_str(&glob).data;
}

const Selector *load_folder_selector(const Loader *loader) {
    Selector *selector = arena_new(loader->arena, Selector, 1);
    array_push(loader->arena, selector->paths.patterns,
               (Pattern){str_of(escaped_folder(loader)), .folders_only = true, .anchored = true});
    array_push(loader->arena, selector->paths.texts, arena_printf(loader->arena, "/%s/", loader->folder));
    return selector;
}

/* As in a .gitignore, a pattern in a subfolder's file starts there. */
static Pattern anchored_in_folder(Pattern pattern, const Loader *loader) {
    pattern.glob = str_of(arena_printf(loader->arena, "%s/%s%.*s", escaped_folder(loader),
                                       pattern.anchored ? "" : "**/", STR_ARG(pattern.glob)));
    pattern.anchored = true;
    return pattern;
}

static bool load_pattern(PathSet *set, const Loader *loader, const Json *item) {
    StringList texts = expand_braces(item->string, loader->arena);
    if (texts.count > MOST_ALTERNATIVES)
        return json_fail(loader->err, item->place, "this pattern has more than %d alternatives. Split it up.",
                         MOST_ALTERNATIVES);
    for (const char *at = strchr(item->string, '\\'); at; at = at[1] ? strchr(at + 2, '\\') : NULL)
        if (is_word_byte(at[1]))
            return json_fail(loader->err, item->place,
                             "the pattern \"%s\" has a backslash. Write / between folders.", item->string);
    for (size_t i = 0; i < texts.count; i++) {
        Pattern pattern;
        if (!pattern_parse(&pattern, without_dot(texts.items[i], loader->arena)) ||
            str_starts(str_of(texts.items[i]), "../"))
            return json_fail(
                loader->err, item->place,
                "the pattern \"%s\" matches nothing. Write it as in .gitignore, such as \"legacy/\" or \"*.pb.c\".",
                item->string);
        array_push(loader->arena, set->patterns,
                   loader->folder ? anchored_in_folder(pattern, loader) : pattern);
    }
    array_push(loader->arena, set->texts,
               loader->folder ? arena_printf(loader->arena, "%s in %s/", item->string, loader->folder)
                              : item->string);
    return true;
}

bool load_patterns(PathSet *set, const Loader *loader, const Json *value) {
    const Json *item = NULL;
    if (!load_strings(&item, loader, value))
        return false;
    for (; item; item = item->next)
        if (!load_pattern(set, loader, item))
            return false;
    patterns_index(&set->patterns, loader->arena);
    return true;
}

static bool load_languages(StringList *list, const Loader *loader, const Json *value) {
    const Json *item = NULL;
    if (!load_strings(&item, loader, value))
        return false;
    for (size_t index = 0; item; item = item->next) {
        if (!load_choice(&index, loader, item, "language", loader->request->languages))
            return false;
        array_push(loader->arena, *list, item->string);
    }
    return true;
}

static bool is_filled(const Loader *loader, const Json *list) {
    return list->type != JSON_ARRAY || list->first ||
           json_fail(loader->err, list->place,
                     "\"%s\" is empty, so it selects no file. Fill it in, or remove it to select all.",
                     list->key);
}

bool load_selector(const Selector **out, const Loader *loader, const Json *object, const Selector *outer) {
    const Json *paths = json_member(object, "paths"), *languages = json_member(object, "languages");
    Selector *selector = arena_new(loader->arena, Selector, 1);
    selector->outer = outer;
    *out = paths || languages ? selector : outer;
    return (!paths || (is_filled(loader, paths) && load_patterns(&selector->paths, loader, paths))) &&
           (!languages ||
            (is_filled(loader, languages) && load_languages(&selector->languages, loader, languages)));
}
