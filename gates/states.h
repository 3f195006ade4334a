/* Decides which findings are new, worse or old. */
#pragma once

#include "model/review.h"

/* By the `accepted` values that baseline_apply left. */
void states_from_baseline(Review *review);
/* By comparing with the bases: a finding is new or worse only if it is so against every one. Also
 * fills `resolved`, against the first, and each file's `change`. What is kept goes in `arena`. */
void states_from_bases(Review *head, const Review *bases, size_t count, Arena *arena);
/* Adds a notice if the change passes with errors that a check against the baseline alone would count. */
void notice_outgrown_baseline(Review *head, Arena *arena);
