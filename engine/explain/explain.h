/* Where each point of a function's complexity comes from. */
#pragma once

#include "model/explanation.h"
#include "rules/custom/matchers.h"

/* Explains the innermost function at `line` of the file. The result belongs to `arena`. Fails if the
 * file cannot be measured or has no function there. */
bool explain_function(Explanation *out, const char *path, uint32_t line, Arena *arena, Error *err);
Point explain_decision(const Outline *outline, const Decision *decision);
/* Blanks the lines of its source that hold a secret. */
bool explain_withhold_secrets(Explanation *explanation, const Matchers *matchers, Arena *arena, Error *err);
