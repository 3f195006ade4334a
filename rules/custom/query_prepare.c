/* From a query rule's text to what runs, with each mistake put at its place in the rule file. */
#include "base/buffer.h"
#include "base/suggest.h"
#include "rules/custom/matcher.h"

/* Defines (?&gap): what may stand between two tokens, in any of the languages. */
static Str with_gap(const char *pattern, Arena *arena) {
    static const char gap[] = "(?(DEFINE)(?<gap>(?:\\s|\\\\\\n|/\\*[\\s\\S]*?\\*/|(?://|\\#)\\N*+)*+))";
    return str_of(strstr(pattern, "(?&gap)") ? arena_printf(arena, "%s%s", pattern, gap) : pattern);
}

static bool blame(Matcher *matcher, const char *key, size_t offset, const char *problem) {
    const Json *source = matcher->rule->source;
    Error err;
    json_error_set(&err,
                   source ? json_place_within(json_member(source, key), offset) : (JsonPlace){"assay:packs"},
                   "the %s of %s %s", key, matcher->rule->id, problem);
    matcher->state.failure = str_copy(&matcher->state.arena, str_of(err.message));
    *matcher->is_run_lost = true;
    return false;
}

static bool blame_query(Matcher *matcher, const QueryError *error) {
    return blame(matcher, "query", error->offset,
                 arena_printf(&matcher->state.arena,
                              "does not compile: %s. `assay tree FILE` shows the nodes of a file.",
                              error->cause.message));
}

/* The size of the "{name}" or "{@name}" that starts `text`, or 0. */
static size_t placeholder_size(const char *text) {
    size_t start = 1 + (text[0] && text[1] == '@'), end = start;
    while (text[0] == '{' &&
           (is_word_byte(text[end]) || (end > start && (text[end] == '.' || text[end] == '-'))))
        end++;
    return end > start && text[end] == '}' ? end + 1 : 0;
}

static bool add_quote(Matcher *matcher, const char *at, size_t size) {
    QueryState *state = &matcher->state;
    const StringList *captures = &state->text.captures;
    const char *name = str_copy(&state->arena, str_slice(str_of(at), 1 + (at[1] == '@'), size - 1));
    size_t offset = (size_t)(at - matcher->rule->message);
    array_push(&state->arena, state->quoted, name);
    if (matcher->rule->is_secret)
        return blame(matcher, "message", offset, "would show the secret. Quote nothing in it.");
    return name_index(name, captures->items, captures->count) < captures->count ||
           str_is(str_of(name), "match") ||
           blame(matcher, "message", offset,
                 arena_printf(&state->arena, "quotes @%s, which is not captured. Write {{ for a plain brace.",
                              name));
}

static bool read_message(Matcher *matcher) {
    QueryState *state = &matcher->state;
    Buffer piece = {.arena = &state->arena};
    for (const char *at = matcher->rule->message; *at;) {
        size_t size = placeholder_size(at);
        if (size == 0) {
            buffer_add_byte(&piece, *at);
            at += 1 + (at[0] == at[1] && strchr("{}", *at));
            continue;
        }
        if (!add_quote(matcher, at, size))
            return false;
        array_push(&state->arena, state->pieces, buffer_str(&piece).data);
        piece = (Buffer){.arena = &state->arena};
        at += size;
    }
    array_push(&state->arena, state->pieces, buffer_str(&piece).data);
    return true;
}

static bool read_parts(Matcher *matcher) {
    const QueryRule *rule = matcher->rule;
    QueryState *state = &matcher->state;
    QueryError error;
    if (rule->pattern && !regex_compile(&state->pattern, &error.offset,
                                        with_gap(rule->pattern, &state->arena), true, &error.cause))
        return blame(matcher, "pattern", error.offset,
                     arena_printf(&state->arena, "does not compile: %s.", error.cause.message));
    if (rule->query && !query_text_read(&state->text, str_of(rule->query), &state->arena, &error))
        return blame_query(matcher, &error);
    return read_message(matcher);
}

bool query_matcher_read(Matcher *matcher) {
    QueryState *state = &matcher->state;
    if (*matcher->is_run_lost)
        return false;
    pthread_mutex_lock(&state->lock);
    bool ok = state->is_read ? !state->failure : read_parts(matcher);
    state->is_read = true;
    pthread_mutex_unlock(&state->lock);
    return ok;
}

/* TypeScript has two grammars, and it is enough for one of them to have the query's nodes. */
static bool check_language(Matcher *matcher, const char *id, bool compiles) {
    QueryState *state = &matcher->state;
    QueryError error, first = {0};
    for (size_t i = 0; language_dialect(id, i); i++) {
        Query *query = NULL;
        bool ok = query_check(&state->text, language_dialect(id, i), &state->arena, &error) &&
                  (!compiles || query_compile(&query, &state->text, language_dialect(id, i), &error));
        query_free(query);
        if (ok)
            return true;
        first = i == 0 || error.offset > first.offset ? error : first;
    }
    return blame_query(matcher, &first);
}

bool query_matcher_check(Matcher *matcher, bool compiles) {
    if (!query_matcher_read(matcher))
        return false;
    Str rest = str_of(matcher->rule->query ? matcher->rule->languages : ""), id;
    while (str_split(&rest, ' ', &id))
        if (!check_language(matcher, str_copy(&matcher->state.arena, id), compiles))
            return false;
    return true;
}

static const Query *compiled_for(Matcher *matcher, const Language *language) {
    QueryState *state = &matcher->state;
    for (size_t i = 0; i < state->compiled.count; i++)
        if (state->compiled.items[i].language == language)
            return state->compiled.items[i].query;
    Compiled compiled = {language, NULL};
    QueryError error;
    if (!query_compile(&compiled.query, &state->text, language, &error))
        (void)(language_dialect(language_id(language), 1)
                   ? check_language(matcher, language_id(language), true)
                   : blame_query(matcher, &error));
    array_push(&state->arena, state->compiled, compiled);
    return compiled.query;
}

bool query_matcher_compile(const Query **out, Matcher *matcher, const Language *language) {
    pthread_mutex_lock(&matcher->state.lock);
    *out = matcher->state.failure ? NULL : compiled_for(matcher, language);
    bool ok = !matcher->state.failure;
    pthread_mutex_unlock(&matcher->state.lock);
    return ok;
}

void query_matcher_strike(Matcher *matcher, const char *cause) {
    QueryState *state = &matcher->state;
    if (++state->strikes != STRIKE_LIMIT || !matcher->rule->source)
        return;
    pthread_mutex_lock(&state->lock);
    blame(matcher, matcher->rule->query ? "query" : "pattern", 0,
          arena_printf(&state->arena,
                       "was stopped on %d files, as it %s. Use fewer of ?, * and +, or turn it off.",
                       STRIKE_LIMIT, cause));
    pthread_mutex_unlock(&state->lock);
}

void query_matcher_free(Matcher *matcher) {
    QueryState *state = &matcher->state;
    for (size_t i = 0; i < state->compiled.count; i++)
        query_free(state->compiled.items[i].query);
    regex_free(state->pattern);
    query_text_free(&state->text);
    arena_free(&state->arena);
}
