/* The open part of the rule set: rules whose ids are known only at run time.
 *
 * To add one, call added_rule_declare on `settings->rules.added`, at any time after the settings are
 * loaded and before findings are collected, from one thread. The RuleId that it returns is at least
 * RULE_COUNT and works wherever a built-in one does: rule_covers, file_option, finding_start. So a
 * producer only has to push its findings before suppress_findings runs, with an `identity.body` and
 * `identity.signature` that hold no line number.
 *
 * An id with a slash, "TOOL/RULE", belongs to a tool that the command line brings: a plugin, an
 * import, a compiler. Rule files, --set, comments and baselines may name such an id, or all of a
 * tool's with a star for RULE, in a run without that tool. So values are kept by name, and are
 * looked up when they are needed. */
#pragma once

#include "model/settings.h"

typedef struct {
    const char *name;       /* as added_rule_id gives it: reports print it unescaped */
    const char *what, *why; /* a paragraph each; `why` may be NULL */
    const char *examples;   /* Markdown that ends its page, or NULL */
    Severity severity;      /* this and the next two hold until a rule file says otherwise */
    bool is_off, skips_tests;
    bool needs_all_files; /* it is silent in a run that reads only some */
    bool is_outside;      /* its tool sees no base, and need not have seen every file */
    JsonPlace origin;     /* where it is defined; for a tool, `file` names the option */
    uint64_t definition;  /* a hash of what a rule file says that it matches, else 0 */
} AddedRule;

struct AddedRules {
    Array(AddedRule) rules;     /* RULE_COUNT is the id of the first */
    AssignmentList assignments; /* in the order that they were read */
    StringList tools;           /* those that ran, though they may have declared no rule */
    Arena *arena;
};

/* `text` with "_" for all but letters, digits and inner "./-", in `arena`. */
const char *added_rule_id(const char *text, Arena *arena);
/* The id of the rule with that name, which is added if it is new. Its texts must outlive `added`. */
RuleId added_rule_declare(AddedRules *added, AddedRule rule);
/* The assignment that decides the option for a file, or NULL if the rule's own default stands. With a
 * NULL `path`, for a file that no override selects. `rule` need not be declared. */
const Assignment *added_rule_assignment(const AddedRules *added, const char *rule, OptionId option,
                                        const char *path, const char *language);
double added_rule_option(const AddedRules *added, const AddedRule *rule, OptionId option, const char *path,
                         const char *language);

/* Whether the rule belongs to one of `added->tools`. */
bool added_tool_ran(const AddedRules *added, const char *rule);

static inline const AddedRule *added_rule(const Settings *settings, RuleId rule) {
    return &settings->rules.added->rules.items[rule - RULE_COUNT];
}

static inline bool is_tool_rule(const char *name) {
    return strchr(name, '/') != NULL;
}
