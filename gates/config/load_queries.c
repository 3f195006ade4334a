/* The `queries` list. What is inside a query or a pattern is checked by analyzers/matchers/. */
#include "base/buffer.h"
#include "base/hash.h"
#include "base/suggest.h"
#include "gates/config/loader.h"
#include "model/registry.h"
#include "rules/rules.h"

enum { LITERAL_LIMIT = 256, LONGEST_ID = 64, QUERY_LIMIT = 1000 };

static const char *const query_keys[] = {
    "id",       "language", "severity", "message",       "description", "why",  "query",    "pattern",
    "literals", "within",   "secret",   "include_tests", "bad",         "good", "category", "enabled"};
static const char *const places[] = {"file", "function"};

static bool load_list(StringList *out, const Loader *loader, const Json *object, const char *key) {
    const Json *value = json_member(object, key), *item = NULL;
    if (value && !load_strings(&item, loader, value))
        return false;
    for (; item; item = item->next)
        array_push(loader->arena, *out, item->string);
    return true;
}

/* A string, or a list of them to be joined. Leaves `*out` alone if the key is absent. */
static bool load_text(const char **out, const Loader *loader, const Json *object, const char *key,
                      const char *joint) {
    StringList parts = {0};
    Buffer text = {.arena = loader->arena};
    if (!json_member(object, key) || !load_list(&parts, loader, object, key))
        return !json_member(object, key);
    for (size_t i = 0; i < parts.count; i++)
        buffer_printf(&text, "%s%s", i ? joint : "", parts.items[i]);
    *out = buffer_str(&text).data;
    return **out ||
           json_fail(loader->err, json_member(object, key)->place, "\"%s\" is empty. Fill it in.", key);
}

static bool load_switch(bool *out, const Loader *loader, const Json *object, const char *key, bool means) {
    const Json *value = json_member(object, key);
    *out = value && (value->number != 0) == means;
    return !value ||
           json_expect(value, JSON_BOOLEAN, arena_printf(loader->arena, "\"%s\"", key), loader->err);
}

static bool load_texts(QueryRule *query, const Loader *loader, const Json *object) {
    const struct {
        const char **text, *key, *joint;
    } fields[] = {{&query->id, "id", " "},
                  {&query->message, "message", " "},
                  {&query->description, "description", " "},
                  {&query->why, "why", " "},
                  {&query->languages, "language", " "},
                  {&query->query, "query", "\n"},
                  {&query->pattern, "pattern", "\n"}};
    for (size_t i = 0; i < COUNT(fields); i++)
        if (!load_text(fields[i].text, loader, object, fields[i].key, fields[i].joint))
            return false;
    return load_list(&query->literals, loader, object, "literals") &&
           load_list(&query->bad, loader, object, "bad") && load_list(&query->good, loader, object, "good");
}

static bool load_choices(QueryRule *query, const Loader *loader, const Json *object) {
    const Json *severity = json_member(object, "severity"), *within = json_member(object, "within"),
               *category = json_member(object, "category"), *language = NULL;
    size_t level = SEVERITY_WARNING, place = 0, kind = CATEGORY_MAINTAINABILITY, index = 0;
    if ((severity && !load_choice(&level, loader, severity, "severity", NAMES(severity_names))) ||
        (category && !load_choice(&kind, loader, category, "category", NAMES(category_names))) ||
        (within && !load_choice(&place, loader, within, "place", NAMES(places))))
        return false;
    query->severity = (Severity)level;
    query->category = (Category)kind;
    query->is_within_functions = place == 1;
    bool ok = !query->languages || load_strings(&language, loader, json_member(object, "language"));
    for (; ok && language; language = language->next)
        ok = load_choice(&index, loader, language, "language", loader->request->languages);
    return ok;
}

static const char *missing_part(const QueryRule *query) {
    if (!query->id)
        return "\"id\". Name it, as in \"no-eval\"";
    if (!query->message)
        return "\"message\". Say what is wrong with the code that it finds";
    if (!query->query && !query->pattern)
        return "\"query\" and no \"pattern\". Give it one";
    return query->query && !query->languages ? "\"language\". Name the one that it is written for" : NULL;
}

static bool check_id(const QueryRule *query, const Loader *loader) {
    JsonPlace place = json_member(query->source, "id")->place;
    if (builtin_rule_find(query->id))
        return json_fail(loader->err, place, "%s is a built-in rule. Choose another id.", query->id);
    return (strlen(query->id) <= LONGEST_ID && !strpbrk(query->id, "/.") &&
            strcmp(query->id, rule_id_from(query->id, loader->arena)) == 0) ||
           json_fail(loader->err, place,
                     "an id is up to %d letters, digits, \"-\" and \"_\", such as \"no-eval\"", LONGEST_ID);
}

static bool check_filters(const QueryRule *query, const Loader *loader) {
    const Json *literals = json_member(query->source, "literals");
    bool fits = query->literals.count && query->literals.count <= LITERAL_LIMIT;
    for (size_t i = 0; i < query->literals.count; i++)
        fits &= *query->literals.items[i] && strlen(query->literals.items[i]) <= LITERAL_LIMIT;
    if (literals && !fits)
        return json_fail(loader->err, literals->place,
                         "\"literals\" takes 1 to %d texts, each of 1 to %d bytes", LITERAL_LIMIT,
                         LITERAL_LIMIT);
    bool is_c =
        query->query && name_index(query->languages, (const char *[]){"c", "cpp", "c cpp", "cpp c"}, 4) < 4;
    return !query->is_within_functions || is_c ||
           json_fail(loader->err, json_member(query->source, "within")->place,
                     "only a query for C or C++ can be \"within\" a function. Remove it.");
}

static uint64_t definition_of(const QueryRule *query) {
    const char *const texts[] = {query->languages, query->query, query->pattern};
    uint64_t hash = hash_mix(query->is_secret, query->is_within_functions);
    for (size_t i = 0; i < COUNT(texts); i++)
        hash = hash_mix(hash, hash_str(str_of(texts[i] ? texts[i] : "")));
    for (size_t i = 0; i < query->literals.count; i++)
        hash = hash_mix(hash, hash_str(str_of(query->literals.items[i])));
    return hash;
}

static Rule rule_of(const QueryRule *query, JsonPlace origin) {
    Rule rule =
        tool_rule(query->id, query->description ? query->description : query->message, query->severity, NULL);
    rule.why = query->why;
    rule.category = query->category;
    rule.options[0].value = !query->skips_tests;
    rule.is_off = query->is_off || query->source;
    rule.origin = origin;
    /* A shipped rule of style is debt, but says nothing about the architecture. */
    if (!query->source && query->category == CATEGORY_MAINTAINABILITY)
        rule.cost.minutes = query->severity == SEVERITY_NOTE ? 5 : 10;
    return rule;
}

/* Drops what other files gave the id for the same paths. True if that was all that it had. */
static bool replace_earlier(QueryRuleList *queries, const QueryRule *query) {
    size_t kept = 0, namesakes = 0;
    for (size_t i = 0; i < queries->count; i++) {
        const QueryRule *earlier = &queries->items[i];
        bool is_namesake = strcmp(earlier->id, query->id) == 0;
        if (is_namesake && earlier->selector == query->selector &&
            (!earlier->source || earlier->source->place.file != query->source->place.file))
            continue;
        namesakes += is_namesake;
        queries->items[kept++] = *earlier;
    }
    queries->count = kept;
    return namesakes == 0;
}

/* To write a query is to turn it on, for the files that its rule file applies to. */
static void add_query(const Loader *loader, const QueryRule *query) {
    Settings *settings = loader->settings;
    JsonPlace place = query->source->place;
    bool is_first = replace_earlier(&settings->queries, query);
    /* No built-in rule has its id, so this is the registry's own copy. */
    Rule *rule = (Rule *)registry_declare(settings->registry, rule_of(query, place));
    if (is_first)
        *rule = rule_of(query, place);
    rule->definition = hash_mix(rule->definition, query->definition);
    array_push(loader->arena, settings->queries, *query);
    Assignment assignment = {query->id, &option_enabled, !query->is_off, place, query->selector};
    if (is_first || !query->is_off)
        load_assign(loader, assignment);
    assignment.option = &option_severity;
    assignment.value = query->severity;
    if (is_first || json_member(query->source, "severity"))
        load_assign(loader, assignment);
}

static bool load_switches(QueryRule *query, const Loader *loader, const Json *object) {
    return load_switch(&query->is_secret, loader, object, "secret", true) &&
           load_switch(&query->is_off, loader, object, "enabled", false) &&
           load_switch(&query->skips_tests, loader, object, "include_tests", false);
}

static bool load_query(const Loader *loader, const Json *object, const Selector *selector) {
    QueryRule query = {.source = object, .selector = selector};
    if (!json_expect(object, JSON_OBJECT, "a query", loader->err) ||
        !json_expect_keys(object, query_keys, COUNT(query_keys), loader->err) ||
        !load_texts(&query, loader, object) || !load_choices(&query, loader, object) ||
        !load_switches(&query, loader, object))
        return false;
    if (missing_part(&query))
        return json_fail(loader->err, object->place, "this query has no %s.", missing_part(&query));
    if (!check_id(&query, loader) || !check_filters(&query, loader))
        return false;
    query.definition = definition_of(&query);
    add_query(loader, &query);
    return true;
}

bool load_queries(Loader *loader, const Json *list, const Selector *selector) {
    bool ok = json_expect(list, JSON_ARRAY, "\"queries\"", loader->err);
    for (const Json *object = list->first; ok && object; object = object->next)
        ok = loader->settings->queries.count < shipped_query_count + QUERY_LIMIT
                 ? load_query(loader, object, selector)
                 : json_fail(loader->err, object->place,
                             "rule files can hold %d queries in all. Join some into one.", QUERY_LIMIT);
    return ok;
}

void load_shipped_queries(const Loader *loader) {
    QueryRuleList *queries = &loader->settings->queries;
    queries->items = arena_copy(loader->arena, shipped_queries, shipped_query_count * sizeof(QueryRule));
    queries->count = queries->capacity = shipped_query_count;
    for (const QueryRule *query = shipped_queries; query < shipped_queries + shipped_query_count; query++)
        if (query->description)
            registry_declare(loader->settings->registry,
                             rule_of(query, (JsonPlace){query->is_off ? "assay:packs" : "assay:default"}));
}
