/* A few bytes of a function from which it can be recognised after an edit, with the old code gone. They are
 * stored in baselines, so they must mean the same in every release. */
#pragma once

#include "model/facts.h"

enum { BODY_SKETCH_DIGITS = 48 };

typedef struct {
    char digits[BODY_SKETCH_DIGITS + 1]; /* hexadecimal; "" for none */
} BodySketch;

BodySketch body_sketch_of(const Facts *facts, const FunctionFacts *function);
/* In how many digits they agree; 0 if that is too few for one to be an edit of the other. */
unsigned body_sketch_likeness(const BodySketch *a, const BodySketch *b);
