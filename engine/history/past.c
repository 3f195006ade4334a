#include "engine/history/past.h"

#include "analyzers/clones/prune.h"
#include "base/parallel.h"
#include "engine/gather.h"
#include "engine/ownership.h"
#include "engine/pipeline.h"
#include "gates/findings.h"
#include "gates/verdict.h"
#include "sources/series.h"

/* What one entry became. It is neither if it is not source code. */
typedef struct EntryOutcome {
    const ReviewFile *file;
    const SkippedFile *skipped;
} EntryOutcome;

typedef struct {
    Past past;
    PastVisitor *visit;
    void *context;
} Tour;

/* Both lists of the review are in the order of the entries, and point to their paths. */
static EntryOutcome *list_outcomes(const Snapshot *distinct, const Review *all, Arena *arena) {
    EntryOutcome *outcomes = arena_new(arena, EntryOutcome, distinct->entries.count);
    for (size_t i = 0, file = 0, skipped = 0; i < distinct->entries.count; i++) {
        const char *path = distinct->entries.items[i].path;
        if (file < all->files.count && all->files.items[file].project_path == path)
            outcomes[i].file = &all->files.items[file++];
        if (skipped < all->skipped.count && all->skipped.items[skipped].project_path == path)
            outcomes[i].skipped = &all->skipped.items[skipped++];
    }
    return outcomes;
}

/* The entries that all the commits hold. */
static const Snapshot *list_lasting(const Past *past, Arena *arena) {
    Snapshot *lasting = arena_new(arena, Snapshot, 1);
    for (size_t i = 0; i < past->series.lifespans.count; i++) {
        Lifespan lifespan = past->series.lifespans.items[i];
        if (lifespan.begin == 0 && lifespan.end >= past->count)
            array_push(arena, lasting->entries, past->series.distinct.entries.items[lifespan.entry]);
    }
    return lasting;
}

static void prefetch_sources(const Snapshot *distinct, const Snapshot *lasting, Arena *arena) {
    StringList blobs = {0};
    for (size_t i = 0; i < distinct->entries.count; i++) {
        const SnapshotEntry *entry = &distinct->entries.items[i];
        LanguageHint hint = language_hint(entry->path);
        bool is_searched =
            lasting && !snapshot_find(lasting, entry->path) && !language_is_never_text(entry->path);
        if (entry->kind == ENTRY_FILE &&
            (is_searched || hint.language || hint.may_be_script || str_ends(str_of(entry->path), ".json")))
            array_push(arena, blobs, entry->blob);
    }
    repository_prefetch(distinct->project->repository, blobs);
}

/* One for each of the files in `all`. They are in the order that they first appeared. */
static FileVersion *list_versions(const Past *past, const Review *all, Arena *arena) {
    FileVersion *versions = arena_new(arena, FileVersion, all->files.count);
    for (size_t i = 0; i < past->series.lifespans.count; i++) {
        Lifespan lifespan = past->series.lifespans.items[i];
        const ReviewFile *file = past->outcomes[lifespan.entry].file;
        if (!file || !rule_covers(file, &rule_duplicate_code))
            continue;
        FileVersion *version = &versions[file - all->files.items];
        *version = (FileVersion){file->facts, version->facts ? version->begin : lifespan.begin, lifespan.end};
    }
    return versions;
}

static void prune_fingerprints(const Past *past, Review *all, Arena *arena) {
    const FingerprintList *lists = clones_prune(list_versions(past, all, arena), all->files.count, arena);
    for (size_t i = 0; i < all->files.count; i++) {
        Facts *facts = arena_copy(arena, all->files.items[i].facts, sizeof(Facts));
        facts->fingerprints = lists[i];
        all->files.items[i].facts = facts;
    }
}

static void assemble(Review *review, Snapshot *snapshot, const Past *past, size_t index, Arena *arena) {
    for (size_t i = 0; i < past->series.lifespans.count; i++) {
        Lifespan lifespan = past->series.lifespans.items[i];
        if (index < lifespan.begin || index >= lifespan.end)
            continue;
        EntryOutcome outcome = past->outcomes[lifespan.entry];
        array_push(arena, snapshot->entries, past->series.distinct.entries.items[lifespan.entry]);
        if (outcome.file)
            array_push(arena, review->files, *outcome.file);
        if (outcome.skipped)
            array_push(arena, review->skipped, *outcome.skipped);
    }
}

void past_judge(Review *review, Snapshot *snapshot, const Past *past, PastPlace place, Arena *arena) {
    *review = (Review){.settings = &past->pipeline->settings};
    *snapshot = (Snapshot){.project = &past->pipeline->project};
    assemble(review, snapshot, past, place.commit, arena);
    Map *memo = &past->memos[place.worker];
    Across across;
    across_start(&across, review, snapshot, NULL, arena);
    across_find_copies(&across, &(SearchHints){.similar = {memo, memo}}, arena);
    across_find_links(&across, arena);
    across_check_limits(&across, arena);
    pipeline_judge(&across, past->pipeline, past->is_of_changes, arena);
}

bool past_load(Past *past, Workspace *workspace, StringList commits, bool is_of_changes, Error *err) {
    Pipeline *pipeline = pipeline_open(workspace, workspace->request);
    *past = (Past){pipeline, commits.count, is_of_changes};
    Review all = {.settings = &pipeline->settings};
    if (!series_read(&past->series, &pipeline->project, commits, &pipeline->arena, err))
        return false;
    const Snapshot *lasting = is_of_changes ? list_lasting(past, &pipeline->arena) : NULL;
    prefetch_sources(&past->series.distinct, lasting, &pipeline->arena);
    workspace_end_stage(workspace, "trees");
    if (!gather_series(&all, &past->series.distinct, lasting, pipeline, err))
        return false;
    workspace_end_stage(workspace, "versions");
    ownership_assign_by_disk(&all, pipeline);
    past->outcomes = list_outcomes(&past->series.distinct, &all, &pipeline->arena);
    prune_fingerprints(past, &all, &pipeline->arena);
    past->memos = arena_new(&pipeline->arena, Map, workspace->worker_count);
    for (size_t i = 0; i < workspace->worker_count; i++)
        past->memos[i].arena = &workspace->workers[i].results;
    return true;
}

static void judge_tree(void *context, size_t worker_number, size_t index) {
    const Tour *tour = context;
    Worker *worker = &tour->past.pipeline->workspace->workers[worker_number];
    Arena *arena = &worker->memory.scratch;
    Review review;
    Snapshot snapshot;
    past_judge(&review, &snapshot, &tour->past, (PastPlace){index, worker_number}, arena);
    findings_narrow(&review, arena);
    verdict_decide(&review, NULL, 0, arena);
    tour->visit(tour->context, index, &review, &worker->results);
    arena_reset(arena);
    const Observer *observer = &tour->past.pipeline->request->observer;
    if (worker_number == 0 && observer->progress)
        observer->progress(observer->context, index + 1, tour->past.count, "commits");
}

bool past_review(Workspace *workspace, StringList commits, PastVisitor *visit, void *context, Error *err) {
    Tour tour = {.visit = visit, .context = context};
    if (!past_load(&tour.past, workspace, commits, false, err))
        return false;
    parallel_for(commits.count, workspace->worker_count, judge_tree, &tour);
    for (size_t i = 0; i < workspace->worker_count; i++)
        arena_free(&workspace->workers[i].memory.scratch);
    workspace_end_stage(workspace, "history");
    return true;
}
