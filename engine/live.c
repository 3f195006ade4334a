#include "engine/live.h"

#include "base/clock.h"
#include "base/system.h"
#include "engine/gather.h"

/* The facts of every version of a buffer stay in the workspace, so it is opened anew now and then. */
enum { MOST_SPENT = 24 << 20, SPENT_BY_REVIEW = 4096, SPENT_BY_BYTE = 2, UNWATCHED_SECONDS = 2 };

void live_start(LiveProject *out, const char *top, const ReviewRequest *request, bool reads_only_buffers) {
    *out = (LiveProject){.request = *request,
                         .top = top,
                         .watch.descriptor = -1,
                         .is_stale = true,
                         .reads_only_buffers = reads_only_buffers};
    out->request.paths = (StringList){&out->top, 1};
    out->request.reads_only_top_rules = reads_only_buffers;
    out->request.may_be_empty = out->request.skips_gates = true;
}

void live_close(LiveProject *live) {
    watch_stop(&live->watch);
    if (live->is_open)
        workspace_close(&live->workspace);
    live->review = live->first = NULL;
    live->is_open = live->is_ready = false;
    live->is_stale = true;
}

bool live_is_stale(LiveProject *live) {
    live->is_stale |= watch_has_change(&live->watch);
    return live->is_stale;
}

static bool find_base(LiveProject *live, Error *err) {
    static const char *const usual[] = {"origin/HEAD", "origin/main", "origin/master",
                                        "main",        "master",      "HEAD"};
    Arena *arena = &live->workspace.arena;
    if (live->request.since)
        return change_since(&live->change, live->watch.disk, live->request.since, arena, err);
    Error absent;
    for (size_t i = 0; live->workspace.project.repository && i < COUNT(usual); i++)
        if (change_since(&live->change, live->watch.disk, usual[i], arena, &absent))
            return true;
    live->change = (Change){.head = live->watch.disk};
    return true;
}

static bool list_disk(LiveProject *live, Error *err) {
    Workspace *workspace = &live->workspace;
    live->change = (Change){.head.project = &workspace->project};
    if (live->reads_only_buffers) {
        workspace->project.reads_all = false;
        return true;
    }
    if (!watch_start(&live->watch, &workspace->project, workspace->settings.include.count, &workspace->arena,
                     err))
        return false;
    for (size_t i = 0; i < live->watch.disk.entries.count; i++)
        live->watch.disk.entries.items[i].is_steady = true;
    return find_base(live, err);
}

/* With a broken rule file the disk is watched all the same, to see it mended. */
static bool reopen(LiveProject *live, Error *err) {
    live_close(live);
    system_trim_heap(); /* Or the holes of each workspace would add up. */
    live->is_open = true;
    live->spent = 0;
    live->opened_at = clock_seconds();
    bool has_rules = workspace_open(&live->workspace, &live->request, err);
    live->workspace.project.shown_prefix = "";
    bool is_listed = live->workspace.project.top && list_disk(live, has_rules ? err : &(Error){0});
    live->is_stale = false;
    live->is_ready = has_rules && is_listed;
    return live->is_ready;
}

static bool needs_reopening(LiveProject *live) {
    bool is_watched = !live->watch.is_partial && !live->reads_only_buffers;
    return live_is_stale(live) || !live->is_ready || live->spent > MOST_SPENT ||
           (!is_watched && clock_seconds() > live->opened_at + UNWATCHED_SECONDS);
}

bool live_prepare(LiveProject *live, Error *err) {
    return !needs_reopening(live) || reopen(live, err);
}

bool live_review(LiveProject *live, SnapshotEntryList buffers, Error *err) {
    if (live->review && live->review != live->first)
        review_free(live->review);
    ReviewRequest request = live->request;
    request.listed = &live->change;
    request.overlays = buffers;
    request.earlier = live->first;
    live->workspace.stages.count = 0;
    live->workspace.stage_started = clock_seconds();
    live->spent += SPENT_BY_REVIEW;
    bool ok = workspace_review_as(&live->review, &live->workspace, &request, err);
    live->first = live->first ? live->first : live->review;
    return ok;
}

const Facts *live_facts(LiveProject *live, SnapshotEntry entry, Arena *arena) {
    if (!live->is_ready || (!entry.buffer && !live->change.bases.count))
        return NULL;
    const Snapshot *snapshot = entry.buffer ? &live->change.head : live->change.bases.items;
    FetchRequest request = {snapshot, entry.buffer ? &entry : snapshot_find(snapshot, entry.path),
                            .matchers = live->workspace.matchers};
    Worker *worker = live->workspace.workers;
    Fetched fetched = {0};
    worker->review = arena;
    if (request.entry && gather_takes(&request.read_options, request.entry, &live->workspace))
        fetch_facts(&fetched, request, workspace_cache(&live->workspace), worker, &(Error){0});
    arena_free(&worker->memory.scratch);
    arena_free(&worker->memory.parser_heap);
    live->spent += entry.buffer ? SPENT_BY_BYTE * entry.buffer->size : 0;
    return fetched.facts;
}
