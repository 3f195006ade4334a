/* The `rules` object, and --set, which says the same from the command line. */
#include "base/suggest.h"
#include "gates/config/loader.h"
#include "model/registry.h"

static const char *const levels[] = {"note", "warning", "error", "off"};

/* Where the values being read apply. */
typedef struct {
    const Rule *rule;
    const char *name;
    const Selector *selector;
    bool is_command_line;
} Target;

void load_assign(const Loader *loader, Assignment assignment) {
    Settings *settings = loader->settings;
    array_push(loader->arena, settings->registry->assignments, assignment);
    if (assignment.selector || assignment.is_command_line)
        array_push(loader->arena, settings->overrides, assignment);
}

static void assign(const Loader *loader, Target target, const Option *option, double value,
                   JsonPlace origin) {
    load_assign(loader,
                (Assignment){target.name, option, value, origin, target.selector, target.is_command_line});
}

static bool load_level(const Loader *loader, Target target, const Json *value) {
    size_t level = 0;
    if (!load_choice(&level, loader, value, "severity", NAMES(levels)))
        return false;
    assign(loader, target, &option_enabled, level < SEVERITY_COUNT, value->place);
    if (level < SEVERITY_COUNT)
        assign(loader, target, &option_severity, (double)level, value->place);
    return true;
}

static bool find_option(const Option **out, const Loader *loader, Target target, const Json *member) {
    StringList valid = {0};
    for (size_t slot = 0; slot < SLOT_ENABLED && (*out = rule_option_at(target.rule, slot)); slot++) {
        if (strcmp((*out)->name, member->key) == 0)
            return true;
        array_push(loader->arena, valid, (*out)->name);
    }
    return json_fail(loader->err, member->key_place, "%s has no option \"%s\". %s", target.name, member->key,
                     suggest_sentence(loader->arena, member->key, valid.items, valid.count));
}

static bool load_value(double *out, const Loader *loader, const Json *member, const Option *option) {
    *out = member->number;
    if (option->type == OPTION_SWITCH)
        return json_expect(member, JSON_BOOLEAN, arena_printf(loader->arena, "\"%s\"", member->key),
                           loader->err);
    bool is_share = option->type == OPTION_SHARE;
    return load_number(out, loader, member, option->least, !is_share) &&
           (!is_share || *out <= 1 ||
            json_fail(loader->err, member->place, "\"%s\" is a share, from %g to 1", member->key,
                      option->least));
}

static bool load_option(const Loader *loader, Target target, const Json *member) {
    const Option *option = NULL;
    double value = 0;
    if (!find_option(&option, loader, target, member))
        return false;
    if (option == &option_severity)
        return load_level(loader, target, member);
    if (!load_value(&value, loader, member, option))
        return false;
    assign(loader, target, option, value, member->place);
    return true;
}

static bool find_rule(Target *target, const Loader *loader, const char *name, JsonPlace place) {
    static const Rule of_any_tool = {.options = {{&option_include_tests, true}}};
    const Registry *registry = loader->settings->registry;
    size_t unused = 0;
    Json value = {.type = JSON_STRING, .place = place, .string = name};
    target->name = name;
    target->rule = is_tool_rule(name) ? &of_any_tool : registry_find(registry, name);
    return target->rule ||
           load_choice(&unused, loader, &value, "rule", registry_ids(registry, loader->arena));
}

void load_defaults(const Loader *loader, const char *preset, bool are_optional, const Selector *selector) {
    const Registry *registry = loader->settings->registry;
    for (size_t i = 0; i < registry->rules.count; i++) {
        const Rule *rule = registry->rules.items[i];
        bool is_shipped = rule_is_builtin(rule) || rule->origin.line == 0;
        for (size_t slot = 0; is_shipped && rule->is_off == are_optional && slot < OPTION_SLOTS; slot++) {
            const Option *option = rule_option_at(rule, slot);
            if (option)
                assign(loader, (Target){rule, rule->id, selector}, option,
                       slot == SLOT_ENABLED ? true : rule_default(rule, option), (JsonPlace){preset});
        }
    }
}

static bool load_rule(const Loader *loader, const Json *member, const Selector *selector) {
    Target target = {.selector = selector};
    if (!find_rule(&target, loader, member->key, member->key_place))
        return false;
    if (member->type == JSON_STRING)
        return load_level(loader, target, member);
    if (member->type != JSON_OBJECT)
        return json_fail(
            loader->err, member->place,
            "%s must be \"off\", a severity such as \"warning\", or an object of options such as {\"%s\": ...}",
            member->key, rule_has_option(target.rule, &option_max) ? "max" : "severity");
    assign(loader, target, &option_enabled, true, member->key_place);
    for (const Json *option = member->first; option; option = option->next)
        if (!load_option(loader, target, option))
            return false;
    return true;
}

bool load_rules(Loader *loader, const Json *rules, const Selector *selector) {
    if (!json_expect(rules, JSON_OBJECT, "\"rules\"", loader->err))
        return false;
    for (const Json *member = rules->first; member; member = member->next)
        if (!load_rule(loader, member, selector))
            return false;
    return true;
}

/* The id of a tool's rule may hold dots of its own. */
static Str rule_part(Str text) {
    if (!str_contains(text, "/"))
        return str_slice(text, 0, str_find(text, "."));
    return str_in(str_after_last(text, '.'), "severity include_tests") ? str_before_last(text, '.') : text;
}

bool load_assignment(Loader *loader, const char *text) {
    Arena *arena = loader->arena;
    JsonPlace place = {.file = arena_printf(arena, "--set %s", text)};
    const char *equals = strchr(text, '=');
    if (!equals)
        return json_fail(loader->err, place,
                         "write RULE.OPTION=VALUE, such as cyclomatic-complexity.max=10 or todo-comment=off");
    Str left = {text, (size_t)(equals - text)}, rule = rule_part(left);
    Str option = str_from(left, min_size(rule.size + 1, left.size));
    Json member = {.type = JSON_STRING, .place = place, .key_place = place, .string = equals + 1};
    member.key = option.size ? str_copy(arena, option) : option_severity.name;
    const Json *parsed = NULL;
    Error not_json;
    if (json_parse(&parsed, str_of(equals + 1), place.file, arena, &not_json)) {
        member.type = parsed->type;
        member.number = parsed->number;
        member.string = parsed->string;
    }
    Target target = {.is_command_line = true};
    if (!find_rule(&target, loader, str_copy(arena, rule), place))
        return false;
    /* Whoever tunes a rule that is off by default wants to see it. */
    if (target.rule->is_off && target.rule->origin.line == 0)
        assign(loader, target, &option_enabled, true, place);
    return load_option(loader, target, &member);
}
