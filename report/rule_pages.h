/* A rule's page of the manual, which `assay explain` prints and docs/rules.md collects. */
#pragma once

#include "model/registry.h"

/* Markdown without a heading, in `arena`. `settings` may be NULL for a built-in rule. */
const char *rule_page(const Settings *settings, const Rule *rule, Arena *arena);

static inline const char *rule_reason(const Rule *rule) {
    return rule->why ? rule->why : rule->what;
}
