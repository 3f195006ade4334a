#include "model/registry.h"

#include "base/hash.h"

void registry_add(Registry *registry, const Rule *rule) {
    array_push(registry->arena, registry->rules, rule);
    *map_at(&registry->by_id, hash_str(str_of(rule->id))) = (uint32_t)registry->rules.count;
    *map_at(&registry->by_address, (uintptr_t)rule) = (uint32_t)registry->rules.count;
}

const Rule *registry_declare(Registry *registry, Rule rule) {
    if (!registry_find(registry, rule.id))
        registry_add(registry, arena_copy(registry->arena, &rule, sizeof rule));
    return registry_find(registry, rule.id);
}

const Rule *registry_find(const Registry *registry, const char *id) {
    uint32_t position = map_get(&registry->by_id, hash_str(str_of(id)));
    return position ? registry->rules.items[position - 1] : NULL;
}

StringList registry_ids(const Registry *registry, Arena *arena) {
    StringList ids = {0};
    for (size_t i = 0; i < registry->rules.count; i++)
        array_push(arena, ids, registry->rules.items[i]->id);
    return ids;
}

bool registry_ran_tool(const Registry *registry, const char *rule) {
    Str tool = {rule, str_find(str_of(rule), "/")};
    for (size_t i = 0; is_tool_rule(rule) && i < registry->tools.count; i++)
        if (str_is(tool, registry->tools.items[i]))
            return true;
    return false;
}

static bool names_rule(const Assignment *assignment, const char *rule) {
    if (assignment->rule[0] != rule[0])
        return false;
    Str name = str_of(assignment->rule);
    return str_ends(name, "/*") ? strncmp(name.data, rule, name.size - 1) == 0 : str_is(name, rule);
}

/* --set wins over an override, and that over the rest, whatever their order. */
static int rank_of(const Assignment *assignment) {
    return assignment->is_command_line ? 2 : assignment->selector != NULL;
}

typedef struct {
    const char *rule;
    const Option *option;
    const Assignment *best;
} Choice;

static void choose(void *context, const Assignment *item) {
    Choice *choice = context;
    if (item->option != choice->option || !names_rule(item, choice->rule))
        return;
    int order = choice->best ? rank_of(item) - rank_of(choice->best) : 1;
    if (order > 0 || (order == 0 && item > choice->best))
        choice->best = item;
}

const Assignment *registry_assignment(const Registry *registry, const char *rule, const Option *option,
                                      const char *path, const char *language) {
    Choice choice = {rule, option, NULL};
    assignments_visit(&registry->assignments, path, language, choose, &choice);
    return choice.best;
}

static bool is_dropped(const Registry *registry, const Rule *rule, const Option *option) {
    return option == &option_enabled && registry->drops_defaults && !rule->is_essential &&
           !is_tool_rule(rule->id);
}

double registry_option(const Registry *registry, const Rule *rule, const Option *option, const char *path,
                       const char *language) {
    const Assignment *assignment = registry_assignment(registry, rule->id, option, path, language);
    if (assignment)
        return assignment->value;
    return is_dropped(registry, rule, option) ? 0 : rule_default(rule, option);
}

void settings_resolve(Settings *settings) {
    Registry *registry = settings->registry;
    RuleSet *set = &settings->rules;
    assignments_index(&settings->overrides, registry->arena);
    assignments_index(&registry->assignments, registry->arena);
    *set = (RuleSet){registry, arena_alloc(registry->arena, registry->builtin_count, sizeof *set->values)};
    for (size_t i = 0; i < registry->builtin_count; i++) {
        const Rule *rule = registry->rules.items[i];
        for (size_t slot = 0; slot < OPTION_SLOTS; slot++)
            if (rule_option_at(rule, slot))
                set->values[i][slot] = settings_option(settings, rule, rule_option_at(rule, slot));
    }
}

typedef struct {
    const Registry *registry;
    const Assignment *(*latest)[OPTION_SLOTS];
    bool has_override;
} Choices;

/* Those of --set come last in the list, and so win. */
static void choose_latest(void *context, const Assignment *assignment) {
    Choices *choices = context;
    const Rule *rule = registry_find(choices->registry, assignment->rule);
    if (!rule || !rule_is_builtin(rule))
        return;
    const Assignment **latest =
        &choices->latest[registry_index(choices->registry, rule)][rule_slot_of(rule, assignment->option)];
    if (!*latest || *latest < assignment)
        *latest = assignment;
    choices->has_override |= assignment->selector != NULL;
}

const RuleSet *settings_rules_for(const Settings *settings, const char *path, const char *language,
                                  Arena *arena) {
    const Assignment *latest[BUILTIN_RULE_LIMIT][OPTION_SLOTS];
    size_t count = settings->registry->builtin_count;
    Choices choices = {settings->registry, memset(latest, 0, count * sizeof latest[0])};
    assignments_visit(&settings->overrides, path, language, choose_latest, &choices);
    if (!choices.has_override)
        return &settings->rules;
    RuleSet *own = arena_copy(arena, &settings->rules, sizeof(RuleSet));
    own->values = arena_copy(arena, own->values, count * sizeof *own->values);
    for (size_t i = 0; i < count; i++)
        for (size_t slot = 0; slot < OPTION_SLOTS; slot++)
            if (latest[i][slot])
                own->values[i][slot] = latest[i][slot]->value;
    return own;
}

double settings_option(const Settings *settings, const Rule *rule, const Option *option) {
    return registry_option(settings->registry, rule, option, settings->focus, settings->focus_language);
}

JsonPlace settings_origin(const Settings *settings, const Rule *rule, const Option *option) {
    const Assignment *assignment =
        registry_assignment(settings->registry, rule->id, option, settings->focus, settings->focus_language);
    if (assignment)
        return assignment->origin;
    if (is_dropped(settings->registry, rule, option) && !rule->is_off)
        return (JsonPlace){settings->rule_file};
    return rule_is_builtin(rule) ? (JsonPlace){"assay:default"} : rule->origin;
}
