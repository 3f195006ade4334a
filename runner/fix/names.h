/* What to do about a name that a program could not find. Each adds splices only where there is one answer,
 * and then returns a phrase for the change, in the workpiece's arena. Otherwise NULL. */
#pragma once

#include "model/review.h"
#include "runner/fix/splice.h"

/* The name that `message` says is missing; empty if it says no such thing. */
Str missing_name(Str message, bool *is_member);
const char *correct_spelling(EditedFile *piece, const Diagnosis *diagnosis, Str name, const Review *review);
const char *add_import(EditedFile *piece, uint32_t line, Str name, const Review *review);
