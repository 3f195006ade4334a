#include "model/settings.h"

#include "base/suggest.h"
#include "model/added_rules.h"

const char *const builtin_rule_names[RULE_COUNT] = {
    [RULE_CYCLOMATIC] = "cyclomatic-complexity",
    [RULE_COGNITIVE] = "cognitive-complexity",
    [RULE_NESTING] = "nesting-depth",
    [RULE_PARAMETERS] = "parameter-count",
    [RULE_FUNCTION_LENGTH] = "function-length",
    [RULE_FILE_LENGTH] = "file-length",
    [RULE_DUPLICATE] = "duplicate-code",
    [RULE_SIMILAR] = "similar-code",
    [RULE_UNREACHABLE] = "unreachable-code",
    [RULE_UNUSED_IMPORT] = "unused-import",
    [RULE_UNUSED_FUNCTION] = "unused-function",
    [RULE_CYCLE] = "import-cycle",
    [RULE_LAYER] = "layer-violation",
    [RULE_COUPLING] = "class-coupling",
    [RULE_COHESION] = "class-cohesion",
    [RULE_TODO] = "todo-comment",
    [RULE_SECRET] = "secret",
    [RULE_NEW_SUPPRESSION] = "new-suppression",
    [RULE_UNUSED_SUPPRESSION] = "unused-suppression",
    [RULE_UNREVIEWED] = "unreviewed-file",
    [RULE_SYNTAX] = "syntax-error",
};

const char *const option_names[OPTION_COUNT] = {
    [OPTION_SEVERITY] = "severity",
    [OPTION_MAX] = "max",
    [OPTION_TOLERANCE] = "tolerance",
    [OPTION_FLAT_SWITCH] = "flat_switch",
    [OPTION_MIN_TOKENS] = "min_tokens",
    [OPTION_MIN_LINES] = "min_lines",
    [OPTION_MIN_SIMILARITY] = "min_similarity",
    [OPTION_INCLUDE_TESTS] = "include_tests",
    [OPTION_ENABLED] = "enabled",
};

const char *const severity_names[SEVERITY_COUNT] = {"note", "warning", "error"};

bool rule_has_option(RuleId rule, OptionId option) {
    static const char *const own_options[RULE_COUNT] = {
        [RULE_CYCLOMATIC] = "max tolerance flat_switch include_tests",
        [RULE_COGNITIVE] = "max tolerance include_tests",
        [RULE_NESTING] = "max tolerance include_tests",
        [RULE_PARAMETERS] = "max tolerance include_tests",
        [RULE_FUNCTION_LENGTH] = "max tolerance include_tests",
        [RULE_FILE_LENGTH] = "max tolerance include_tests",
        [RULE_DUPLICATE] = "min_tokens min_lines include_tests",
        [RULE_SIMILAR] = "min_tokens min_lines min_similarity include_tests",
        [RULE_UNREACHABLE] = "include_tests",
        [RULE_UNUSED_IMPORT] = "include_tests",
        [RULE_UNUSED_FUNCTION] = "include_tests",
        [RULE_CYCLE] = "include_tests",
        [RULE_LAYER] = "include_tests",
        [RULE_COUPLING] = "max include_tests",
        [RULE_COHESION] = "max include_tests",
        [RULE_TODO] = "include_tests",
        [RULE_SECRET] = "include_tests",
    };
    const char *own = rule < RULE_COUNT ? own_options[rule] : "include_tests";
    return option == OPTION_SEVERITY || (own && str_in(str_of(option_names[option]), own));
}

bool option_is_switch(OptionId option) {
    return option == OPTION_FLAT_SWITCH || option == OPTION_INCLUDE_TESTS || option == OPTION_ENABLED;
}

bool option_is_looser(OptionId option, double before, double after) {
    bool less_is_looser =
        option == OPTION_SEVERITY || option == OPTION_INCLUDE_TESTS || option == OPTION_ENABLED;
    return less_is_looser ? after < before : after > before;
}

RuleId settings_rule_count(const Settings *settings) {
    return (RuleId)(RULE_COUNT + settings->rules.added->rules.count);
}

const char *settings_rule_name(const Settings *settings, RuleId rule) {
    return rule < RULE_COUNT ? builtin_rule_names[rule] : added_rule(settings, rule)->name;
}

StringList settings_rule_names(const Settings *settings, Arena *arena) {
    StringList names = {0};
    for (RuleId rule = 0; rule < settings_rule_count(settings); rule++)
        array_push(arena, names, settings_rule_name(settings, rule));
    return names;
}

RuleId settings_find_rule(const Settings *settings, const char *name) {
    RuleId rule = 0;
    while (rule < settings_rule_count(settings) && strcmp(settings_rule_name(settings, rule), name) != 0)
        rule++;
    return rule;
}

Metric settings_find_metric(const Settings *settings, const char *name) {
    for (size_t i = 0; i < settings->metrics.count; i++)
        if (strcmp(settings->metrics.items[i].name, name) == 0)
            return (Metric)(METRIC_FIRST_ADDED + i);
    return METRIC_ABSENT;
}

double settings_option(const Settings *settings, RuleId rule, OptionId option) {
    return rule < RULE_COUNT
               ? settings->rules.options[rule][option]
               : added_rule_option(settings->rules.added, added_rule(settings, rule), option, NULL, NULL);
}

JsonPlace settings_origin(const Settings *settings, RuleId rule, OptionId option) {
    if (rule < RULE_COUNT)
        return settings->origins[rule][option];
    const AddedRule *added = added_rule(settings, rule);
    const Assignment *assignment =
        added_rule_assignment(settings->rules.added, added->name, option, NULL, NULL);
    return assignment ? assignment->origin : added->origin;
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

typedef struct {
    const Assignment *latest[RULE_COUNT][OPTION_COUNT];
    bool has_override;
} Choices;

static void choose(void *context, const Assignment *assignment) {
    Choices *choices = context;
    if (assignment->rule == RULE_COUNT)
        return;
    const Assignment **latest = &choices->latest[assignment->rule][assignment->option];
    *latest = *latest && *latest > assignment ? *latest : assignment;
    choices->has_override |= assignment->selector != NULL;
}

const RuleSet *settings_rules_for(const Settings *settings, const char *path, const char *language,
                                  Arena *arena) {
    Choices choices = {0};
    assignments_visit(&settings->overrides, path, language, choose, &choices);
    if (!choices.has_override)
        return &settings->rules;
    RuleSet *own = arena_copy(arena, &settings->rules, sizeof(RuleSet));
    for (RuleId rule = 0; rule < RULE_COUNT; rule++)
        for (OptionId option = 0; option < OPTION_COUNT; option++)
            if (choices.latest[rule][option])
                own->options[rule][option] = choices.latest[rule][option]->value;
    return own;
}

const char *option_value_text(Arena *arena, OptionId option, double value) {
    if (option == OPTION_SEVERITY)
        return severity_names[(size_t)value];
    if (option_is_switch(option))
        return value != 0 ? "true" : "false";
    return arena_printf(arena, "%.10g", value);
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
