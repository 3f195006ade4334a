/* The `rules` object, and --set, which says the same from the command line. */
#include "base/suggest.h"
#include "gates/config/loader.h"
#include "model/added_rules.h"
#include "model/clone.h"

static const char *const levels[] = {"note", "warning", "error", "off"};

/* Where the values being read apply. */
typedef struct {
    RuleId rule; /* RULE_COUNT for any added rule */
    const char *name;
    const Selector *selector;
    bool is_command_line;
} Target;

void load_assign(const Loader *loader, Assignment assignment) {
    Settings *settings = loader->settings;
    if (assignment.rule == RULE_COUNT) {
        array_push(loader->arena, settings->rules.added->assignments, assignment);
    } else if (!assignment.selector) {
        settings->rules.options[assignment.rule][assignment.option] = assignment.value;
        settings->origins[assignment.rule][assignment.option] = assignment.origin;
    }
    if (assignment.selector || assignment.is_command_line)
        array_push(loader->arena, settings->overrides, assignment);
}

static void assign(const Loader *loader, Target target, OptionId option, double value, JsonPlace origin) {
    load_assign(loader, (Assignment){target.rule, target.name, option, value, origin, target.selector,
                                     target.is_command_line});
}

static bool load_level(const Loader *loader, Target target, const Json *value) {
    size_t level = 0;
    if (!load_choice(&level, loader, value, "severity", NAMES(levels)))
        return false;
    assign(loader, target, OPTION_ENABLED, level < SEVERITY_COUNT, value->place);
    if (level < SEVERITY_COUNT)
        assign(loader, target, OPTION_SEVERITY, (double)level, value->place);
    return true;
}

static bool find_option(OptionId *out, const Loader *loader, Target target, const Json *member) {
    StringList valid = {0};
    for (OptionId option = 0; option < OPTION_COUNT; option++)
        if (rule_has_option(target.rule, option))
            array_push(loader->arena, valid, option_names[option]);
    *out = (OptionId)name_index(member->key, option_names, OPTION_COUNT);
    return name_index(member->key, valid.items, valid.count) < valid.count ||
           json_fail(loader->err, member->key_place, "%s has no option \"%s\". %s", target.name, member->key,
                     suggest_sentence(loader->arena, member->key, valid.items, valid.count));
}

static bool load_quantity(double *out, const Loader *loader, const Json *member, OptionId option) {
    static const double least[OPTION_COUNT] = {
        [OPTION_MIN_TOKENS] = CLONE_TOKENS_FLOOR, [OPTION_MIN_LINES] = 1, [OPTION_MIN_SIMILARITY] = 0.5};
    bool is_share = option == OPTION_MIN_SIMILARITY;
    return load_number(out, loader, member, least[option], !is_share) &&
           (!is_share || *out <= 1 ||
            json_fail(loader->err, member->place, "\"%s\" is a share, from 0.5 to 1", member->key));
}

static bool load_option(const Loader *loader, Target target, const Json *member) {

    OptionId option = OPTION_COUNT;
    double value = member->number;
    if (!find_option(&option, loader, target, member))
        return false;
    if (option == OPTION_SEVERITY)
        return load_level(loader, target, member);
    if (option_is_switch(option)
            ? !json_expect(member, JSON_BOOLEAN, arena_printf(loader->arena, "\"%s\"", member->key),
                           loader->err)
            : !load_quantity(&value, loader, member, option))
        return false;
    assign(loader, target, option, value, member->place);
    return true;
}

static bool find_rule(Target *target, const Loader *loader, const char *name, JsonPlace place) {
    size_t index = settings_find_rule(loader->settings, name);
    Json value = {.type = JSON_STRING, .place = place, .string = name};
    if (index == settings_rule_count(loader->settings) && !is_tool_rule(name))
        return load_choice(&index, loader, &value, "rule",
                           settings_rule_names(loader->settings, loader->arena));
    target->rule = (RuleId)min_size(index, RULE_COUNT);
    target->name = name;
    return true;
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
            member->key, rule_has_option(target.rule, OPTION_MAX) ? "max" : "severity");
    assign(loader, target, OPTION_ENABLED, true, member->key_place);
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
    member.key = option.size ? str_copy(arena, option) : option_names[OPTION_SEVERITY];
    const Json *parsed = NULL;
    Error not_json;
    if (json_parse(&parsed, str_of(equals + 1), place.file, arena, &not_json)) {
        member.type = parsed->type;
        member.number = parsed->number;
        member.string = parsed->string;
    }
    Target target = {.is_command_line = true};
    return find_rule(&target, loader, str_copy(arena, rule), place) && load_option(loader, target, &member);
}
