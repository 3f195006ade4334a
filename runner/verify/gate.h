/* Reviews of files that are not, or not yet, on disk. All belongs to `run`. */
#pragma once

#include "engine/run.h"
#include "runner/verify/delta.h"

/* The new snapshot by itself. */
bool review_new_side(Review *out, Run *run, const Delta *delta, Error *err);
/* The change, by the run's rules and baseline, as if it added no suppression. `*ignored` counts those. */
bool review_delta(Review *out, size_t *ignored, Run *run, const Delta *delta, Error *err);
