/* Reviews of files that are not, or not yet, on disk. All belongs to `workspace`. */
#pragma once

#include "engine/workspace.h"
#include "runner/verify/delta.h"

/* What the runs showed. */
typedef struct {
    ObservedList observed;
    StringList coverage; /* the contents of reports */
} RunFindings;

/* The new snapshot by itself. */
bool review_new_side(Review *out, Workspace *workspace, const Delta *delta, Error *err);
/* The change, by the workspace's rules and baseline, as if it added no suppression. `*ignored` counts those.
 */
bool review_delta(Review *out, size_t *ignored, Workspace *workspace, const Delta *delta, RunFindings found,
                  Error *err);
