#include "base/hash.h"
#include "base/suggest.h"
#include "model/registry.h"
#include "rules/custom/matcher.h"

struct Matchers {
    const Settings *settings;
    Matcher *items; /* one for each of the settings' queries, then the plugins */
    size_t count;
    atomic_bool is_run_lost;
};

static void add_query(Matchers *matchers, const QueryRule *rule) {
    Matcher *matcher = &matchers->items[matchers->count++];
    matcher->rule = rule;
    matcher->declared = registry_find(matchers->settings->registry, rule->id);
    matcher->is_run_lost = &matchers->is_run_lost;
    matcher->is_on = settings_option(matchers->settings, matcher->declared, &option_enabled) != 0;
    /* A shipped query changes only with the program, which is in every key of the cache. */
    matcher->key = rule->source
                       ? hash_mix(hash_mix(hash_str(str_of(rule->id)), hash_str(str_of(rule->message))),
                                  rule->definition)
                       : rule->definition;
    pthread_mutex_init(&matcher->state.lock, NULL);
}

static bool is_of_plugin(const char *name, const Plugin *plugin) {
    size_t size = strlen(plugin->definition->name);
    return strncmp(name, plugin->definition->name, size) == 0 && name[size] == '/';
}

static bool check_name(const char *name, JsonPlace place, const Plugin *plugin, StringList known,
                       Error *err) {
    if (!is_of_plugin(name, plugin) || name_index(name, known.items, known.count) < known.count)
        return true;
    if (known.count == 0)
        return json_fail(err, place, "the plugin has no \"%s\", nor any other of that kind. Remove this.",
                         name);
    return json_fail(err, place, "the plugin has no \"%s\". Did you mean \"%s\"?", name,
                     suggest_nearest(name, known.items, known.count));
}

/* The rule file was read before the plugin was known. */
static bool link_plugin(const Plugin *plugin, Settings *settings, Error *err) {
    const AssignmentList *assignments = &settings->registry->assignments;
    for (size_t i = 0; i < assignments->count; i++) {
        const Assignment *item = &assignments->items[i];
        if (!str_ends(str_of(item->rule), "/*") &&
            !check_name(item->rule, item->origin, plugin, plugin->rules, err))
            return false;
    }
    for (size_t i = 0; i < settings->gates.count; i++) {
        Gate *gate = &settings->gates.items[i];
        if (!check_name(gate->metric_name, gate->origin, plugin, plugin->metrics, err))
            return false;
        if (is_of_plugin(gate->metric_name, plugin))
            gate->metric = settings_find_metric(settings, gate->metric_name);
    }
    return true;
}

static bool check_queries(Matchers *matchers, bool compiles, Error *err) {
    for (Matcher *matcher = matchers->items; matcher < array_end(*matchers); matcher++)
        if (matcher->rule && matcher->rule->source && !query_matcher_check(matcher, compiles))
            return fail(err, "%s", matcher->state.failure);
    return true;
}

bool matchers_open(Matchers **out, Settings *settings, StringList plugin_paths, Arena *arena, Error *err) {
    Matchers *matchers = *out = arena_new(arena, Matchers, 1);
    *matchers =
        (Matchers){settings, arena_new(arena, Matcher, settings->queries.count + plugin_paths.count), 0};
    for (size_t i = 0; i < settings->queries.count; i++)
        add_query(matchers, &settings->queries.items[i]);
    for (size_t i = 0; i < plugin_paths.count; i++) {
        Matcher *matcher = &matchers->items[matchers->count++];
        if (!plugin_open(matcher, plugin_paths.items[i], settings, arena, err) ||
            !link_plugin(&matcher->plugin, settings, err))
            return false;
    }
    return check_queries(matchers, false, err);
}

void matchers_close(Matchers *matchers) {
    for (size_t i = 0; matchers && i < matchers->count; i++) {
        if (matchers->items[i].rule)
            query_matcher_free(&matchers->items[i]);
        else
            plugin_close(&matchers->items[i].plugin);
    }
}

bool matchers_compile(Matchers *matchers, Error *err) {
    return check_queries(matchers, true, err);
}

bool matchers_are_sound(const Matchers *matchers, Error *err) {
    for (size_t i = 0; i < matchers->count; i++)
        if (matchers->items[i].state.failure)
            return fail(err, "%s", matchers->items[i].state.failure);
    return true;
}

/* Only the shipped patterns for all languages read other text too. */
static bool reads(const Matcher *matcher, const char *language) {
    const QueryRule *rule = matcher->rule;
    if (strcmp(language, language_id(&language_text)) == 0)
        return rule && !rule->source && !rule->languages;
    const char *languages = rule ? rule->languages : matcher->plugin.definition->languages;
    return !languages || str_in(str_of(language), languages);
}

/* Secrets are sought even where their rule is off, so that nothing else shows them. */
static bool applies(const Matchers *matchers, const Matcher *matcher, const char *path,
                    const char *language) {
    const QueryRule *rule = matcher->rule;
    if (!reads(matcher, language))
        return false;
    if (!rule)
        return true;
    if (!selector_matches(rule->selector, path, language))
        return false;
    if (rule->is_secret || matchers->settings->overrides.count == 0)
        return rule->is_secret || matcher->is_on;
    return registry_option(matchers->settings->registry, matcher->declared, &option_enabled, path,
                           language) != 0;
}

MatcherSet matchers_for(const Matchers *matchers, const char *path, const char *language, Arena *arena) {
    MatcherSet set = {arena_new(arena, Matcher *, matchers->count)};
    for (Matcher *matcher = matchers->items; matcher < array_end(*matchers); matcher++) {
        if (!applies(matchers, matcher, path, language))
            continue;
        set.items[set.count++] = matcher;
        set.key = hash_mix(set.key, matcher->key);
    }
    set.key |= 1;
    return set;
}

Matcher *matchers_query(const Matchers *matchers, size_t index) {
    return &matchers->items[index];
}

uint64_t matcher_key(const Matcher *matcher) {
    return matcher->key;
}

bool matcher_start(Matcher *matcher, const MatchJob *job) {
    return !matcher->rule || query_matcher_start(matcher, job);
}

void matcher_finish(Matcher *matcher, const MatchJob *job) {
    if (matcher->rule)
        query_matcher_finish(matcher, job);
    else
        plugin_review(&matcher->plugin, job);
}

static bool seeks_secrets(const Matcher *matcher, const MatchJob *job) {
    return matcher->rule && matcher->rule->is_secret &&
           query_reads(matcher->rule, language_id(tree_language(job->tree)));
}

bool matchers_start_secrets(const Matchers *matchers, const MatchJob *job) {
    match_credentials(job);
    for (Matcher *matcher = matchers->items; matcher < array_end(*matchers); matcher++)
        if (seeks_secrets(matcher, job) && matcher_start(matcher, job))
            return true;
    return false;
}

void matchers_find_secrets(const Matchers *matchers, const MatchJob *job) {
    match_credentials(job);
    for (Matcher *matcher = matchers->items; matcher < array_end(*matchers); matcher++)
        if (seeks_secrets(matcher, job) && matcher_start(matcher, job))
            matcher_finish(matcher, job);
}

uint64_t matchers_secrets_key(const Matchers *matchers) {
    uint64_t key = 0;
    for (const Matcher *matcher = matchers->items; matcher < array_end(*matchers); matcher++)
        if (matcher->rule && matcher->rule->is_secret)
            key = hash_mix(key, matcher->key);
    return key;
}
