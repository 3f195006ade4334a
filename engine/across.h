/* What is measured across the files of one snapshot, once each has its facts. */
#pragma once

#include "engine/cache/search_hints.h"
#include "model/review.h"
#include "sources/snapshot.h"

/* Finds the clones, the import graph and what follows from it, in `arena`. Reviews can be measured at the
 * same time, each with a `hints` of its own. */
void measure_across_files(Review *review, const Snapshot *snapshot, SearchHints *hints, Arena *arena);
