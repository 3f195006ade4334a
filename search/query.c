#include "search/query.h"

#include <math.h>
#include <stdlib.h>

#include "analyzers/languages/languages.h"
#include "base/pattern.h"
#include "base/suggest.h"
#include "search/words.h"

static const char *const filter_names[] = {"lang", "file", "sym", "kind"};
static const char *const kind_names[] = {"function", "class", "test"};

/* Takes an id, or an extension such as "py". */
static bool read_language(Filter *filter, Arena *arena, Error *err) {
    StringList ids = language_ids(arena);
    char *name = str_copy(arena, str_is(filter->value, "c#") ? str_of("csharp") : filter->value);
    for (char *letter = name; *letter; letter++)
        *letter = is_upper(*letter) ? *letter | 0x20 : *letter;
    const Language *by_extension = language_hint(arena_printf(arena, "a.%s", name)).language;
    filter->value = str_of(by_extension ? language_id(by_extension) : name);
    return name_index(filter->value.data, ids.items, ids.count) < ids.count ||
           fail(err, "unknown language in lang:%s. %s", name,
                suggest_sentence(arena, name, ids.items, ids.count));
}

static bool read_kind(const Filter *filter, Arena *arena, Error *err) {
    const char *name = str_copy(arena, filter->value);
    return name_index(name, kind_names, COUNT(kind_names)) < COUNT(kind_names) ||
           fail(err, "unknown kind in kind:%s. %s", name,
                suggest_sentence(arena, name, kind_names, COUNT(kind_names)));
}

static bool read_range(Filter *filter, Arena *arena, Error *err) {
    const char *text = str_copy(arena, filter->value), *name = measure_names[filter->measure];
    bool is_above = text[0] == '>', is_below = text[0] == '<',
         takes_equal = text[is_above || is_below] == '=';
    const char *digits = text + (is_above || is_below) + takes_equal;
    char *end = NULL;
    double number = strtod(digits, &end), step = takes_equal ? 0 : 1e-6;
    filter->least = is_below ? -INFINITY : number + is_above * step;
    filter->most = is_above ? INFINITY : number - is_below * step;
    return (is_digit(digits[0]) && !*end) ||
           fail(err, "%s:%s is not a comparison with a number. Write it like %s:>20 or %s:<=5.", name, text,
                name, name);
}

/* False if the word is not of the form NAME:VALUE with a filter's name. `file::open` is a name. */
static bool find_filter(Filter *out, Str word, Arena *arena) {
    Str name = {"", 0};
    *out = (Filter){.is_negated = str_starts(word, "-")};
    out->value = str_from(word, out->is_negated);
    if (!str_split(&out->value, ':', &name) || out->value.size == 0 || str_starts(out->value, ":"))
        return false;
    const char *key = str_is(name, "lines") ? measure_names[MEASURE_CODE_LINES] : str_copy(arena, name);
    out->kind = (FilterKind)name_index(key, filter_names, COUNT(filter_names));
    out->measure = (Measure)name_index(key, measure_names, MEASURE_COUNT);
    out->value = str_replace(arena, out->value, "\"", "");
    return out->kind != FILTER_MEASURE || out->measure != MEASURE_COUNT;
}

static bool read_value(Filter *filter, Arena *arena, Error *err) {
    if (filter->kind == FILTER_LANGUAGE)
        return read_language(filter, arena, err);
    if (filter->kind == FILTER_KIND)
        return read_kind(filter, arena, err);
    return filter->kind != FILTER_MEASURE || read_range(filter, arena, err);
}

/* `complexity:>20` is a filter with a wrong name. As words, it would give hits that look like an answer. */
static bool check_plain(Str term, Arena *arena, Error *err) {
    Str name, value = str_from(term, str_starts(term, "-"));
    if (!str_split(&value, ':', &name) || name.size == 0 ||
        !(str_starts(value, ">") || str_starts(value, "<")))
        return true;
    value = str_from(value, 1 + str_starts(str_from(value, 1), "="));
    const char *key = str_copy(arena, name);
    return value.size == 0 || !is_digit(value.data[0]) ||
           fail(err, "unknown metric in %.*s. %s", STR_ARG(term),
                suggest_sentence(arena, key, measure_names, MEASURE_COUNT));
}

/* Up to a space. A filter's value may have spaces between quotes: file:"my tools/". */
static Str next_term(Str *rest) {
    *rest = str_trim(*rest);
    size_t end = 0;
    while (end < rest->size && !is_space(rest->data[end])) {
        Str after = str_from(*rest, end);
        size_t quoted = str_starts(after, ":\"") ? str_find(str_from(after, 2), "\"") + 3 : SIZE_MAX;
        end += quoted <= after.size ? quoted : 1;
    }
    Str term = str_slice(*rest, 0, end);
    *rest = str_from(*rest, end);
    return term;
}

static void list_words(Query *query, Arena *arena) {
    Buffer words = {.arena = arena};
    words_add(&words, query->text);
    for (Str rest = buffer_str(&words), part;
         query->words.count < MOST_QUERY_WORDS && str_split(&rest, ' ', &part);) {
        const char *word = str_copy(arena, part);
        if (name_index(word, query->words.items, query->words.count) == query->words.count)
            array_push(arena, query->words, word);
    }
}

bool query_parse(Query *out, const char *text, Arena *arena, Error *err) {
    Buffer plain = {.arena = arena};
    Str rest = str_of(text);
    *out = (Query){0};
    for (Str term = next_term(&rest); term.size; term = next_term(&rest)) {
        Filter filter;
        bool is_filter = find_filter(&filter, term, arena);
        if (!(is_filter ? read_value(&filter, arena, err) : check_plain(term, arena, err)))
            return false;
        if (is_filter)
            array_push(arena, out->filters, filter);
        else
            buffer_printf(&plain, "%s%.*s", plain.size ? " " : "", STR_ARG(term));
    }
    out->text = buffer_str(&plain);
    list_words(out, arena);
    return true;
}

static bool path_matches(Str value, const char *path) {
    Pattern pattern;
    value = str_from(value, str_starts(value, "./") ? 2 : 0);
    return strstr(path, value.data) ||
           (pattern_parse(&pattern, value) && patterns_select(&(PatternList){&pattern, 1, 1}, path));
}

static bool filter_matches(const Filter *filter, const Hit *hit) {
    switch (filter->kind) {
    case FILTER_LANGUAGE:
        return str_is(filter->value, hit->language);
    case FILTER_FILE:
        return path_matches(filter->value, hit->path);
    case FILTER_SYMBOL:
        return strcasestr(strpbrk(filter->value.data, ".:") ? hit->qualified_name : hit->name,
                          filter->value.data) != NULL;
    case FILTER_KIND:
        return str_is(filter->value, "test") ? hit->facts.is_test : str_is(filter->value, hit_kind(hit));
    default:
        return !hit->facts.is_class && hit->facts.measures[filter->measure] >= filter->least &&
               hit->facts.measures[filter->measure] <= filter->most;
    }
}

bool query_admits(const Query *query, const Hit *hit) {
    bool names_language = false, has_language = false;
    for (size_t i = 0; i < query->filters.count; i++) {
        const Filter *filter = &query->filters.items[i];
        bool passes = filter_matches(filter, hit) != filter->is_negated;
        if (filter->kind == FILTER_LANGUAGE && !filter->is_negated) {
            names_language = true;
            has_language |= passes;
        } else if (!passes) {
            return false;
        }
    }
    return has_language || !names_language;
}
