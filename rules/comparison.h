/* The head's findings against one base. Each rule's `compare` fills in the outcomes of its own findings. */
#pragma once

#include "analyzers/change/descent.h"
#include "rules/rules.h"

typedef struct {
    FindingState state;
    double previous; /* NAN if not known */
} StateChange;

typedef struct Comparison {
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

/* The `compare` of a rule that has a `measure`. */
void compare_functions(const Comparison *comparison, const Rule *rule);
/* Pairs the findings of all rules that have no `compare`, by their identities. */
void compare_by_identity(const Comparison *comparison);
