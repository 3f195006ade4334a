/* A first rule file, fitted to what a review found. */
#pragma once

#include "model/review.h"

/* The text of the file, in `arena`. */
Str starter_rule_file(const Review *review, Arena *arena);
