/* The head's findings against one base. Each part fills in the findings of its own rules. */
#pragma once

#include "analyzers/change/descent.h"

typedef struct {
    FindingState state;
    double previous; /* NAN if not known */
} StateChange;

typedef struct {
    Lineage lineage;
    FunctionHistory functions;
    StateChange *outcomes;   /* for each of the head's findings; they start as new */
    bool *survives;          /* for each of the base's findings: some finding of the head continues it */
    double *latest;          /* for each of the base's findings: its value in the head, or NAN */
    bool **added_places;     /* for each place of each of the head's clones */
    uint32_t *added_imports; /* for each of the head's cycle groups that is new: the edge to blame */
    Arena *arena;
} Comparison;

/* The state of a value that was `previous` in the base. */
StateChange state_after(const Finding *finding, double previous);

void compare_functions(const Comparison *comparison);
void compare_clones(const Comparison *comparison);
void compare_similar(const Comparison *comparison);
void compare_cycles(const Comparison *comparison);
/* The findings that are known by their identity alone. */
void compare_others(const Comparison *comparison);
