/* Measures the source files of a snapshot, on all cores. */
#pragma once

#include "engine/pipeline.h"
#include "model/review.h"
#include "sources/snapshot.h"

/* Fills `files` and `skipped` in a review for the head, and then in one for each base. They belong to
 * `pipeline`. Fails if a Git object is missing, which must not pass for a new or an empty file. */
bool gather_files(Review *reviews, const Change *change, Pipeline *pipeline, Error *err);
/* Whether a review by the workspace's settings would read the entry, which may yet prove not to be source. */
bool gather_takes(ReadOptions *out, const SnapshotEntry *entry, const Workspace *workspace);
/* For the distinct entries of a series. If `lasting` is given, text that is not in it is searched as in a
 * change. */
bool gather_series(Review *all, const Snapshot *distinct, const Snapshot *lasting, Pipeline *pipeline,
                   Error *err);
