#pragma once

#include "runner/diagnose/locate.h"
#include "runner/fix/fix.h"

/* The JSON that a generator is given for its attempt `number`, in `arena`. */
Str generator_input(const FixResult *so_far, size_t number, const SourceTree *tree, Arena *arena);
