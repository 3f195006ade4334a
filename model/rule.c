#include "model/rule.h"

#include "model/clone.h"

const char *const severity_names[SEVERITY_COUNT] = {"note", "warning", "error"};
const char *const category_names[CATEGORY_COUNT] = {"maintainability", "bug", "security"};

const Option option_severity = {"severity", "How a finding counts, or \"off\".", OPTION_LEVEL,
                                .less_is_looser = true};
const Option option_enabled = {"enabled", NULL, OPTION_SWITCH, .less_is_looser = true};
const Option option_include_tests = {"include_tests", "Apply the rule to test files too.", OPTION_SWITCH,
                                     .less_is_looser = true};
const Option option_include_translations = {"include_translations",
                                            "Apply the rule to files such as locales/de.ts too.",
                                            OPTION_SWITCH, .less_is_looser = true};
const Option option_max = {"max", "The largest value that is not a finding."};
const Option option_tolerance = {"tolerance",
                                 "An old error that grows by at most this much is only a warning."};
const Option option_lenient = {
    "lenient",
    "Only warn in tests and translations, for an old function that crosses the limit within the tolerance, and for one that a refactoring gathers logic in.",
    OPTION_SWITCH};
const Option option_min_growth = {"min_growth", "An old warning is repeated once it has grown by this much.",
                                  .least = 1};
const Option option_min_tokens = {"min_tokens", "The shortest clone, in tokens.",
                                  .least = CLONE_TOKENS_FLOOR};
const Option option_min_lines = {"min_lines", "The shortest clone, in code lines.", .least = 1};

const Option *rule_option_at(const Rule *rule, size_t slot) {
    if (slot == SLOT_SEVERITY)
        return &option_severity;
    return slot == SLOT_ENABLED ? &option_enabled : rule->options[slot - 1].option;
}

size_t rule_slot_of(const Rule *rule, const Option *option) {
    size_t slot = 0;
    while (slot < OPTION_SLOTS && rule_option_at(rule, slot) != option)
        slot++;
    return slot;
}

double rule_default(const Rule *rule, const Option *option) {
    size_t slot = rule_slot_of(rule, option);
    if (slot == SLOT_SEVERITY)
        return rule->severity;
    if (slot == SLOT_ENABLED)
        return !rule->is_off;
    return slot < OPTION_SLOTS ? rule->options[slot - 1].value : 0;
}

const char *rule_id_from(const char *text, Arena *arena) {
    char *id = str_copy(arena, str_of(text));
    for (char *at = id; *at; at++)
        if ((*at & 0x80) || !(is_word_byte(*at) || (at > id && strchr("./-", *at))))
            *at = '_';
    return id;
}

bool option_is_looser(const Option *option, double before, double after) {
    return option->less_is_looser ? after < before : after > before;
}

const char *option_value_text(Arena *arena, const Option *option, double value) {
    if (option->type == OPTION_LEVEL)
        return severity_names[(size_t)value];
    if (option->type == OPTION_SWITCH)
        return value != 0 ? "true" : "false";
    return arena_printf(arena, "%.10g", value);
}

Rule tool_rule(const char *id, const char *what, Severity severity, const char *source) {
    return (Rule){.id = id,
                  .severity = severity,
                  .options = {{&option_include_tests, true}},
                  .what = what,
                  .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_FAILED_MATCHER,
                  .origin = {source}};
}
