#include "model/added_rules.h"

const char *added_rule_id(const char *text, Arena *arena) {
    char *id = str_copy(arena, str_of(text));
    for (char *at = id; *at; at++)
        if ((*at & 0x80) || !(is_word_byte(*at) || (at > id && strchr("./-", *at))))
            *at = '_';
    return id;
}

RuleId added_rule_declare(AddedRules *added, AddedRule rule) {
    size_t index = 0;
    while (index < added->rules.count && strcmp(added->rules.items[index].name, rule.name) != 0)
        index++;
    if (index == added->rules.count)
        array_push(added->arena, added->rules, rule);
    return (RuleId)(RULE_COUNT + index);
}

bool added_tool_ran(const AddedRules *added, const char *rule) {
    Str tool = {rule, str_find(str_of(rule), "/")};
    for (size_t i = 0; is_tool_rule(rule) && i < added->tools.count; i++)
        if (str_is(tool, added->tools.items[i]))
            return true;
    return false;
}

static bool names_rule(const Assignment *assignment, const char *rule) {
    if (assignment->rule_name[0] != rule[0])
        return false;
    Str name = str_of(assignment->rule_name);
    return str_ends(name, "/*") ? strncmp(name.data, rule, name.size - 1) == 0 : str_is(name, rule);
}

/* --set wins over an override, and that over the rest, whatever their order. */
static int rank_of(const Assignment *assignment) {
    return assignment->is_command_line ? 2 : assignment->selector != NULL;
}

typedef struct {
    const char *rule;
    OptionId option;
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

const Assignment *added_rule_assignment(const AddedRules *added, const char *rule, OptionId option,
                                        const char *path, const char *language) {
    Choice choice = {rule, option, NULL};
    assignments_visit(&added->assignments, path, language, choose, &choice);
    return choice.best;
}

double added_rule_option(const AddedRules *added, const AddedRule *rule, OptionId option, const char *path,
                         const char *language) {
    const double defaults[OPTION_COUNT] = {[OPTION_SEVERITY] = rule->severity,
                                           [OPTION_INCLUDE_TESTS] = !rule->skips_tests,
                                           [OPTION_ENABLED] = !rule->is_off};
    const Assignment *assignment = added_rule_assignment(added, rule->name, option, path, language);
    return assignment ? assignment->value : defaults[option];
}
