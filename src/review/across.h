/* What is measured across the files of one snapshot, once each has its facts. */
#pragma once

#include "analyzers/clones/clones.h"
#include "analyzers/similar/similar.h"
#include "model/review.h"
#include "sources/snapshot.h"

/* What the searches take from earlier ones and leave for later ones. Zeroed, it is nothing. */
typedef struct {
    CloneRecall clones;
    SimilarRecall similar;
} Recall;

/* Finds the clones, the import graph and what follows from it, in `arena`. Reviews can be measured at the
 * same time, each with a `recall` of its own. */
void measure_across_files(Review *review, const Snapshot *snapshot, Recall *recall, Arena *arena);
