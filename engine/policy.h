/* Reads rule files and baselines, from the disk or from a snapshot. */
#pragma once

#include "base/buffer.h"
#include "engine/run.h"
#include "gates/config/loosening.h"

/* A NULL snapshot is the disk. A file named by --config is read from the disk in any case, unless
 * `moves_config` lets one inside the project be read from the snapshot. All belongs to the run. */
typedef struct {
    const Snapshot *snapshot;
    bool moves_config;
    Buffer *transcript; /* if set, it gets what was read: equal transcripts mean equal settings */
} PolicySource;

bool policy_load_settings(Settings *out, Run *run, PolicySource source, Error *err);
/* Leaves `*out` empty, and `*exists` false, if there is no baseline. */
bool policy_load_baseline(Baseline *out, bool *exists, Run *run, const Snapshot *snapshot, Error *err);
/* Where the baseline of the project is or would be, from the current folder. */
const char *policy_baseline_path(Run *run);
/* Sets `is_unseen` and `is_broken` in the entries. */
void policy_mark_unseen(Baseline *baseline, const Review *review, Run *run);
/* Adds to the error of a load that it is about the copy that --config-from names, if so. Returns false. */
bool policy_blame_revision(const Run *run, Error *err);
