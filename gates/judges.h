/* The parts of findings_collect that have files of their own. Each appends to `review->findings`, in `arena`.
 */
#pragma once

#include "gates/findings.h"

/* Applies one rule to the file at `index`. */
typedef void Judge(Review *review, uint32_t index, RuleId rule, Arena *arena);

Judge judge_unreachable, judge_unused_imports, judge_unused_functions, judge_classes, judge_unreviewed,
    judge_syntax;
void judge_matches(Review *review, uint32_t index, Arena *arena);
void judge_layers(Review *review, Arena *arena);
