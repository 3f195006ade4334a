/* Reviews many commits at once. Each distinct file is listed, measured and given its rules once; then
 * the commits are judged side by side, by the same code as any review. */
#pragma once

#include "engine/pipeline.h"
#include "sources/series.h"

/* The measured files of all the commits. It lasts as long as the workspace. */
typedef struct {
    Pipeline *pipeline;
    size_t count;
    bool is_of_changes; /* each commit is to be compared with the one before */
    Series series;
    struct EntryOutcome *outcomes; /* for each distinct entry */
    Map *memos;                    /* for each worker */
} Past;

typedef struct {
    size_t commit, worker;
} PastPlace;

/* `commits` are Git's ids, best in their order. Fails if an object is missing or damaged. */
bool past_load(Past *past, Workspace *workspace, StringList commits, bool is_of_changes, Error *err);
/* One commit's files and findings, in `arena`, with no verdict yet. Each worker may call it on its own
 * thread. */
void past_judge(Review *review, Snapshot *snapshot, const Past *past, PastPlace place, Arena *arena);

/* Called on any thread, for each commit. The review ends with the call; `arena` lasts as long as the run. */
typedef void PastVisitor(void *context, size_t index, const Review *review, Arena *arena);

/* Gives each commit its verdict. Fails as past_load does. */
bool past_review(Workspace *workspace, StringList commits, PastVisitor *visit, void *context, Error *err);
