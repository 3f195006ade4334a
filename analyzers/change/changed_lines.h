/* Which lines a change touched, for what other tools say of lines. They report on the head alone. */
#pragma once

#include "model/review.h"
#include "sources/change.h"

/* Fills `change.new_text` and `change.new_words` of the touched files, in `arena`, once the rest of `change`
 * is known. Fails if a Git object is missing. */
bool changed_lines_find(Review *head, const Change *change, Arena *arena, Error *err);
/* Whether the line's code is new, so that formatting alone does not count. */
bool line_has_new_code(const ReviewFile *file, uint32_t line);
/* The index of the line in `facts->token_lines`, or their count if it is not there. */
size_t token_line_index(const Facts *facts, uint32_t line);
