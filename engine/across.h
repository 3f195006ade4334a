/* What is measured across the files of one snapshot, once each has its facts. */
#pragma once

#include "analyzers/structure/unused.h"
#include "engine/cache/search_hints.h"
#include "model/earlier.h"
#include "sources/snapshot.h"

/* The work on one review, from which that on a later one can start. */
typedef struct Across {
    Review *review;
    const Snapshot *snapshot;
    const struct Across *previous; /* or NULL */
    Review measured;               /* the review's files and its graph, before it goes on to grow */
    Earlier earlier;
    CloneIndex clones;
    const SoughtNames *sought;
    const FindingList *over_limits;
    StringList manifests; /* that were asked for */
} Across;

/* `previous` may be NULL. Else it is of the same rules and outlives `out`, and each step below must have been
 * taken for it before it is for `out`. */
void across_start(Across *out, Review *review, const Snapshot *snapshot, const Across *previous,
                  Arena *arena);

/* The three steps fill different parts of the review, in `arena`, and may run at the same time. */
void across_find_copies(Across *across, SearchHints *hints, Arena *arena);
/* The import graph and what follows from it. */
void across_find_links(Across *across, Arena *arena);
void across_check_limits(Across *across, Arena *arena);
