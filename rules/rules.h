/* The built-in rules, and what their hooks work with. docs/architecture.md shows how to add one. */
#pragma once

#include "model/review.h"

/* Generated from the list in rules/meson.build. */
extern const Rule *const builtin_rules[];
extern const size_t builtin_rule_count;

/* Those that other code names. A new rule needs no line here. */
extern const Rule rule_duplicate_code, rule_similar_code, rule_unreachable_code, rule_unused_import,
    rule_unused_function, rule_unused_export, rule_unused_file, rule_import_cycle, rule_layer_violation,
    rule_todo_comment, rule_secret, rule_new_suppression, rule_unused_suppression, rule_unreviewed_file,
    rule_untested_change, rule_surviving_mutant;
extern const Option option_min_similarity;

/* NULL if no built-in rule has that id. */
const Rule *builtin_rule_find(const char *id);

/* One rule at work on one file that it covers. For `check_project`, `file` is NULL. */
typedef struct Check {
    Review *review;
    const Rule *rule;
    const ReviewFile *file;
    uint32_t index; /* of the file */
    Arena *arena;   /* lasts as long as the review */
} Check;

/* Adds a finding in the function that spans `line`. The result is valid until the next is added. */
Finding *report_at(const Check *check, uint32_t line, uint32_t column, const char *message);
/* Adds one for a function as a whole, or with NO_INDEX for the file. */
Finding *report_whole(const Check *check, uint32_t function, const char *message);
/* Adds one if `value` is above the rule's `max`, and else gives NULL. The message is `sentence` and the
 * limit, with the value for "{}". */
Finding *report_excess(const Check *check, uint32_t function, uint32_t value, const char *sentence);
/* The `check` of a rule that has a `measure`. */
void check_each_function(const Check *check);
/* Likewise report_excess, for the class with that index. */
Finding *report_class(const Check *check, size_t class, uint32_t value, const char *sentence);
/* A new finding at the import that an edge of the graph stands for. */
Finding import_finding(const Review *review, const Rule *rule, const ImportEdge *edge);
