#pragma once

#include "rules/bugs/inspection.h"

/* Whether the term gives the same value when it is evaluated twice in a row, going by the names of its calls.
 */
bool is_repeatable(const Inspection *inspection, const Term *term);
/* Whether the statement is among the clean-ups after a label, which are written for any way of getting there.
 */
bool follows_label(const Term *statement);
