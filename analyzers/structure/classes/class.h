/* A class as one file shows it. Its declaration and its methods may stand apart, as in Go and Rust. */
#pragma once

#include "base/map.h"
#include "model/facts.h"

typedef struct {
    IndexList scopes;  /* its declaration and its `impl` blocks */
    IndexList methods; /* indexes of functions */
    IndexList tokens;  /* all of its own: not those of a class inside it */
} Class;

/* Sets `groups` and `group_names`. Text and scratch memory go in `arena`. */
void class_measure_cohesion(ClassFacts *out, Facts *facts, const Outline *outline, const Class *class,
                            Arena *arena);
