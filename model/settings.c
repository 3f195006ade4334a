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

const Layer *settings_layer_of(const Settings *settings, const char *path, const char *language) {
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
    return best;
}

bool layer_may_use(const Layer *user, const Layer *used) {
    return !user || !used || user == used ||
           name_index(used->name, user->may_use.items, user->may_use.count) < user->may_use.count;
}
