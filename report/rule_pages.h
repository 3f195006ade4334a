/* Each rule's page, taken from docs/rules.md, which is compiled in, or from its definition. */
#pragma once

#include "model/settings.h"

typedef struct {
    const char *what, *why; /* the first two paragraphs, each on one line */
    const char *markdown;   /* all of it, without the heading */
} RulePage;

/* The texts belong to `arena`. `settings` may be NULL for a built-in rule. */
RulePage rule_page(const Settings *settings, RuleId rule, Arena *arena);
