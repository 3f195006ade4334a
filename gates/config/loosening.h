/* Finds where a change weakens its own review, other than by a comment: in the rule file, in the
 * baseline, or by having files left out. */
#pragma once

#include "gates/baseline/baseline.h"

/* The project's own rules and baseline in one snapshot. */
typedef struct {
    const Settings *settings; /* NULL if they cannot be loaded */
    Baseline baseline;
    const char *baseline_path;
} Policy;

typedef struct {
    const char *path, *message;
    uint32_t line, column;
} Loosening;

typedef Array(Loosening) LooseningList;

/* The results belong to `arena`. */
LooseningList loosenings_find(const Review *base, const Policy *before, const Review *head,
                              const Policy *after, Arena *arena);
/* Adds a new-suppression finding for each. The rule applies by whichever of `before` and the
 * review's own settings is stricter, so that turning it off is reported too. */
void loosenings_report(Review *head, LooseningList list, const Settings *before, Arena *arena);
