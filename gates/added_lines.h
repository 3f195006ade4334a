#pragma once

#include "rules/comparison.h"

/* Fills each file's `change`, in `arena`, once the findings have their states. A line is added only
 * if it is so in every comparison. */
void count_added_lines(Review *head, const Comparison *comparisons, size_t count, Arena *arena);
