/* What to do about a fix's findings, and why. The texts belong to `arena`, and are not escaped. */
#pragma once

#include "model/advice.h"

const char *fix_action(const Review *review, const Fix *fix, Arena *arena);
/* `churn` is that of `busiest`, the most edited of the files that the fix concerns. */
const char *fix_reason(const Review *review, const Fix *fix, uint32_t busiest, const Churn *churn,
                       Arena *arena);
