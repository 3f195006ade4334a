#pragma once

#include "model/review.h"

/* Sets each file's `classes`, in `arena`. */
void classes_measure_across_files(Review *review, Arena *arena);
