#include "model/settings.h"

#include "base/suggest.h"

Metric settings_find_metric(const Settings *settings, const char *name) {
    for (size_t i = 0; i < settings->metrics.count; i++)
        if (strcmp(settings->metrics.items[i].name, name) == 0)
            return (Metric)(METRIC_FIRST_ADDED + i);
    return METRIC_ABSENT;
}

bool selector_matches(const Selector *selector, const char *path, const char *language) {
    for (; selector; selector = selector->outer) {
        const StringList *languages = &selector->languages;
        if (languages->count &&
            (!language || name_index(language, languages->items, languages->count) == languages->count))
            return false;
        if (selector->paths.patterns.count && !patterns_select(&selector->paths.patterns, path))
            return false;
    }
    return true;
}

size_t path_rules_select(const PathRuleList *rules, const char *path, const char *language) {
    size_t depth = 0;
    for (size_t i = 0; i < rules->count; i++)
        if (selector_matches(rules->items[i].selector, path, language))
            depth = max_size(depth, patterns_select(&rules->items[i].paths.patterns, path));
    return depth;
}

bool settings_exclude(const Settings *settings, const char *path, const char *language) {
    size_t depth = path_rules_select(&settings->exclude, path, language);
    return depth && depth >= path_rules_select(&settings->include, path, language);
}

Stratum settings_layer_of(const Settings *settings, const char *path, const char *language) {
    const Layer *best = NULL;
    size_t deepest = 0;
    for (size_t i = 0; i < settings->layers.count; i++) {
        const Layer *layer = &settings->layers.items[i];
        size_t depth = selector_matches(layer->selector, path, language)
                           ? patterns_select(&layer->selector->paths.patterns, path)
                           : 0;
        best = depth > deepest ? layer : best;
        deepest = max_size(deepest, depth);
    }
    Str rest = str_of(path), part;
    for (size_t i = 0; best && best->is_independent && i < deepest; i++)
        str_split(&rest, '/', &part);
    return (Stratum){best, {path, strlen(path) - rest.size}};
}

bool layer_may_use(Stratum user, Stratum used) {
    if (!user.layer || !used.layer)
        return true;
    StringList names = user.layer->may_use;
    return user.layer == used.layer ? str_equal(user.folder, used.folder)
                                    : name_index(used.layer->name, names.items, names.count) < names.count;
}

const char *layer_forbids(const Layer *layer, const char *target) {
    for (size_t i = 0; layer && i < layer->forbids.count; i++) {
        const char *name = layer->forbids.items[i];
        size_t size = strcspn(name, "*");
        if (strncmp(target, name, size) == 0 &&
            (name[size] || !target[size] || is_among(target[size], "/.:")))
            return name;
    }
    return NULL;
}
