/* A project that is reviewed again and again while it is edited. It lists and reads the disk once, and again
 * only after something there has changed. One thread uses it at a time. */
#pragma once

#include "engine/workspace.h"
#include "sources/watch.h"

typedef struct {
    ReviewRequest request; /* without `since`, the base is where HEAD left the main branch */
    const char *top;
    Workspace workspace;
    Watch watch;
    Change change;
    const Review *review; /* the latest that succeeded, or NULL */
    const Review *first;  /* since the workspace was opened */
    size_t spent;         /* an estimate of the bytes that reviews have left in the workspace */
    double opened_at;
    bool is_open, is_ready, is_stale;
    bool reads_only_buffers;
} LiveProject;

/* Reads nothing yet. `top` and all that `request` points to must outlive it, and it must not be moved. */
void live_start(LiveProject *out, const char *top, const ReviewRequest *request, bool reads_only_buffers);
/* Whether the disk has changed since the last review. Ask when `watch.descriptor` is readable. */
bool live_is_stale(LiveProject *live);
/* Reads the rules and lists the disk again, if that is due. Fails on a broken rule file. */
bool live_prepare(LiveProject *live, Error *err);
/* After that, makes `live->review`, with `buffers` laid over the disk. Their bytes must last as long as it is
 * used. Fails like workspace_review, or if the request's observer cancels it. */
bool live_review(LiveProject *live, SnapshotEntryList buffers, Error *err);
/* The facts of one buffer, or with no `buffer` in `entry` those of the base's file at its path. NULL if there
 * are none. They belong to `arena`, and last until the next review. */
const Facts *live_facts(LiveProject *live, SnapshotEntry entry, Arena *arena);
void live_close(LiveProject *live);
