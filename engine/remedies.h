/* What to do about the functions that block a change. */
#pragma once

#include "model/review.h"

/* Gives such findings their `remedy`, in `arena`. One whose file cannot be read again goes without. */
void remedies_attach(Review *review, Arena *arena);
