/* The function that an explained one is a copy of, or that is a copy of it. */
#pragma once

#include "base/error.h"
#include "model/explanation.h"
#include "model/review.h"

/* Fills `explanation->partner`, if `review` has one for the function. The review reports only the
 * explained file, and `top` is the folder of its project. The result belongs to `arena` and does not
 * refer to the review. Fails if the partner's file cannot be read. */
bool explain_partner(Explanation *explanation, const Review *review, const char *top, Arena *arena,
                     Error *err);
