/* Finds the rules of a run, and the values of their options. */
#pragma once

#include "model/settings.h"

enum { BUILTIN_RULE_LIMIT = 256 };

/* Adds a rule that outlives the registry. Call it from one thread, before findings are collected. */
void registry_add(Registry *registry, const Rule *rule);
/* The rule with that id, which is added as a copy if it is new. Its texts must outlive the registry. */
const Rule *registry_declare(Registry *registry, Rule rule);
/* NULL if there is no such rule. */
const Rule *registry_find(const Registry *registry, const char *id);
/* The list belongs to `arena`. */
StringList registry_ids(const Registry *registry, Arena *arena);
/* Whether the rule belongs to one of `registry->tools`. */
bool registry_ran_tool(const Registry *registry, const char *rule);

/* The assignment that decides the option for a file, or NULL if the rule's own default stands. With a NULL
 * `path`, for a file that no override selects. `rule` need not be declared. */
const Assignment *registry_assignment(const Registry *registry, const char *rule, const Option *option,
                                      const char *path, const char *language);
double registry_option(const Registry *registry, const Rule *rule, const Option *option, const char *path,
                       const char *language);

/* Fills `settings->rules`, once all assignments are in. */
void settings_resolve(Settings *settings);
/* The rules for one file: those of `settings`, or a changed copy in `arena`. */
const RuleSet *settings_rules_for(const Settings *settings, const char *path, const char *language,
                                  Arena *arena);
/* An option's value for `settings->focus`, else for a file that no override selects, and where it came from.
 */
double settings_option(const Settings *settings, const Rule *rule, const Option *option);
JsonPlace settings_origin(const Settings *settings, const Rule *rule, const Option *option);

/* The position in `registry->rules` of one that is there. */
static inline uint32_t registry_index(const Registry *registry, const Rule *rule) {
    return map_get(&registry->by_address, (uintptr_t)rule) - 1;
}
