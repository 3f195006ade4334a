/* Reads rule files and baselines, from the disk or from a snapshot. */
#pragma once

#include "base/buffer.h"
#include "engine/workspace.h"
#include "gates/config/loosening.h"

/* Whose files are read, and the arena that all results belong to. */
typedef struct {
    const ReviewRequest *request;
    const Project *project;
    Arena *arena;
} PolicyScope;

static inline PolicyScope workspace_policy(Workspace *workspace) {
    return (PolicyScope){workspace->request, &workspace->project, &workspace->arena};
}

/* A NULL snapshot is the disk. A file named by --config is read from the disk in any case, unless
 * `moves_config` lets one inside the project be read from the snapshot. */
typedef struct {
    const Snapshot *snapshot;
    bool moves_config;
    Buffer *transcript;      /* if set, it gets what was read: equal transcripts mean equal settings */
    const Snapshot *listing; /* if set, it says which subfolders have rule files */
} PolicySource;

bool policy_load_settings(Settings *out, PolicyScope scope, PolicySource source, Error *err);
/* Leaves `*out` empty, and `*exists` false, if there is no baseline. */
bool policy_load_baseline(Baseline *out, bool *exists, PolicyScope scope, const Snapshot *snapshot,
                          Error *err);
/* Where the baseline of the project is or would be, from the current folder. */
const char *policy_baseline_path(PolicyScope scope);
/* Sets `is_unseen` and `is_broken` in the entries. */
void policy_mark_unseen(Baseline *baseline, const Review *review, PolicyScope scope);
/* Adds to the error of a load that it is about the copy that --config-from names, if so. Returns false. */
bool policy_blame_revision(const ReviewRequest *request, Error *err);
