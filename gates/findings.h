/* Facts and limits to findings. This is the only place where a limit is applied. */
#pragma once

#include "model/review.h"

/* Fills `review->findings` from its files and clones, in `arena`. Every finding starts as new. */
void findings_collect(Review *review, Arena *arena);
/* Sorts the findings by place, and gives each its fingerprint. */
void findings_finish(Review *review, Arena *arena);
/* Drops the findings and clones that touch no reported file, and the suppressions that are not new. */
void findings_narrow(Review *review, Arena *arena);

/* A new finding at the top of the file, with no message yet. `function` may be NO_INDEX. */
Finding finding_start(const Review *review, RuleId rule, uint32_t file, uint32_t function);
/* That, at the function's name. */
Finding function_finding(const Review *review, RuleId rule, uint32_t file, uint32_t function);
/* The finding of a cycle group, shown at the first of the edges in `cycle`. */
Finding cycle_finding(const Review *review, const CycleGroup *cycle_group, IndexList cycle, Arena *arena);
/* The finding of a group of clones, shown at its place number `own`. */
Finding clone_finding(const Review *review, uint32_t clone, size_t own, Arena *arena);
/* What clone_finding gives for a group of similar functions. */
Finding similar_finding(const Review *review, uint32_t clone, size_t own, Arena *arena);
/* Writes `mark` over the clone's lines. `marks` has a row like ReviewFile.duplicated, or NULL, for each file.
 */
void clone_mark(const Review *review, const Clone *clone, uint8_t **marks, uint8_t mark);

/* Whether the rule limits a number of each function. */
static inline bool rule_measures_functions(RuleId rule) {
    return rule <= RULE_FUNCTION_LENGTH;
}

/* What a function costs merely by being one: its own path, or its header and last line. */
static inline uint32_t rule_overhead(RuleId rule) {
    return rule == RULE_FUNCTION_LENGTH ? 4 : rule == RULE_CYCLOMATIC;
}

static inline bool rule_counts_lines(RuleId rule) {
    return rule == RULE_FUNCTION_LENGTH || rule == RULE_FILE_LENGTH;
}

static inline bool rule_is_about_parsing(RuleId rule) {
    return rule == RULE_UNREVIEWED || rule == RULE_SYNTAX;
}

static inline bool rule_looks_across_files(RuleId rule) {
    return rule == RULE_DUPLICATE || rule == RULE_SIMILAR ||
           (rule >= RULE_UNUSED_FUNCTION && rule <= RULE_COHESION);
}

/* The number of a function that the rule limits, by the rules of `file`. */
uint32_t function_measure(const FunctionFacts *function, RuleId rule, const ReviewFile *file);
