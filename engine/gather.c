#include "engine/gather.h"

#include <stdatomic.h>

#include "base/parallel.h"
#include "base/path.h"
#include "sources/provenance.h"

/* One entry's way through a worker. With no facts and no reason, it is not source code. */
typedef struct {
    const SnapshotEntry *entry;
    ReadOptions read_options;
    const char *left_out_because;
    const char *read_error;
    const Facts *facts, *found;
    uint64_t content;
    ReviewFile file; /* once it is done, if it is to be reviewed */
    bool is_guessed; /* it is left out by its name, place or content, and not by the project's own rules */
    bool is_done;
} Job;

typedef struct Batch {
    Pipeline *pipeline;
    const Snapshot *snapshot;
    Cache *cache;
    Arena *arena;
    const Snapshot *trusted; /* whose markers alone count, or NULL */
    const Snapshot *twin;    /* the other side of a change, where text that both have need not be searched */
    bool searches_text, is_in_change;
    Array(Job) jobs;
    atomic_size_t done;
} Batch;

static const char *reason_by_kind(EntryKind kind) {
    static const char *const reasons[] = {[ENTRY_LINK] = "symbolic link",
                                          [ENTRY_SPECIAL] = "not a regular file",
                                          [ENTRY_REPOSITORY] = "submodule or nested repository",
                                          [ENTRY_UNREADABLE] = NULL};
    return reasons[kind];
}

static void apply_exclusions(Job *job, const Settings *settings) {
    const SnapshotEntry *entry = job->entry;
    const char *language =
        job->read_options.hint.language ? language_id(job->read_options.hint.language) : NULL;
    size_t included = path_rules_select(&settings->include, entry->path, language);

    job->read_options.takes_generated = included || entry->generated == ATTRIBUTE_UNSET;
    if (settings_exclude(settings, entry->path, language))
        job->left_out_because = "excluded: by the rule file";
    else if (!included && entry->is_ignored)
        job->left_out_because = "ignored: by Git's rules";
    else if (!included)
        job->is_guessed = (job->left_out_because = provenance_by_path(entry)) != NULL;
}

static bool has_same_blob(const SnapshotEntry *a, const SnapshotEntry *b) {
    return a && b && a->blob && b->blob && strcmp(a->blob, b->blob) == 0;
}

static bool wants_text_of(const Batch *batch, const SnapshotEntry *entry) {
    return batch->searches_text && entry->kind == ENTRY_FILE && !language_is_never_text(entry->path) &&
           !(batch->twin && has_same_blob(entry, snapshot_find(batch->twin, entry->path)));
}

static void plan(Batch *batch, const SnapshotEntry *entry) {
    Job job = {.entry = entry, .read_options = {language_hint(entry->path), true}};
    bool is_folder = entry->kind == ENTRY_REPOSITORY || entry->kind == ENTRY_UNREADABLE;
    if (is_folder || job.read_options.hint.language ||
        (job.read_options.hint.may_be_script && entry->kind == ENTRY_FILE) || wants_text_of(batch, entry) ||
        (batch->searches_text && language_unknown(entry->path)))
        array_push(batch->arena, batch->jobs, job);
}

/* The two sides of a change share nearly all their files, and so do two reviews of a project that is edited.
 */
static void take_over(Batch *batch, const Batch *other) {
    size_t at = 0;
    for (Job *job = batch->jobs.items; job < batch->jobs.items + batch->jobs.count; job++) {
        while (at < other->jobs.count && strcmp(other->jobs.items[at].entry->path, job->entry->path) < 0)
            at++;
        if (!job->is_done && at < other->jobs.count &&
            snapshot_entries_are_same(other->jobs.items[at].entry, job->entry))
            *job = other->jobs.items[at];
    }
}

bool gather_takes(ReadOptions *out, const SnapshotEntry *entry, const Workspace *workspace) {
    Job job = {.entry = entry, .read_options = {language_hint(entry->path), true}};
    if (entry->kind != ENTRY_FILE || !(job.read_options.hint.language || job.read_options.hint.may_be_script))
        return false;
    if (!workspace->request->no_exclude)
        apply_exclusions(&job, &workspace->settings);
    *out = job.read_options;
    return !job.left_out_because;
}

static void fetch(Job *job, const Batch *batch, Worker *worker) {
    Fetched fetched = {&no_facts, 0};
    Error err;
    if (!fetch_facts(&fetched,
                     (FetchRequest){batch->snapshot, job->entry, job->read_options,
                                    batch->pipeline->workspace->matchers},
                     batch->cache, worker, &err))
        job->read_error = str_copy(worker->review, str_of(err.message));
    job->facts = fetched.facts;
    job->content = fetched.content;
    job->found = fetched.found;
}

/* A change cannot take its own code out of review by a marker. */
static bool was_marked_before(const Job *job, const Batch *batch, Worker *worker) {
    FetchRequest request = {batch->trusted, snapshot_find(batch->trusted, job->entry->path),
                            job->read_options, batch->pipeline->workspace->matchers};
    Fetched before;
    Error unread; /* then the file is reviewed */
    return request.entry && request.entry->kind == ENTRY_FILE &&
           fetch_facts(&before, request, batch->cache, worker, &unread) &&
           before.facts->file.left_out_because;
}

/* The start of a file on disk is cheap to look at. */
static bool is_source(const Job *job, const Batch *batch, Worker *worker) {
    if (!job->read_options.hint.may_be_script)
        return job->read_options.hint.language || language_unknown(job->entry->path);
    return !job->entry->blob &&
           fetch_is_script((FetchRequest){batch->snapshot, job->entry, job->read_options},
                           &worker->memory.scratch);
}

static void read_content(Job *job, const Batch *batch, Worker *worker) {
    fetch(job, batch, worker);
    if (job->facts->file.left_out_because && batch->trusted && !was_marked_before(job, batch, worker)) {
        job->read_options.takes_generated = true;
        fetch(job, batch, worker);
    }
    if (job->facts->file.left_out_because) {
        job->left_out_because = facts_text(job->facts, job->facts->file.left_out_because);
        job->is_guessed = job->facts->file.language != 0;
        job->facts = job->found = NULL;
    }
}

/* A guess never hides a secret. Only a change answers for those in other people's code. */
static void work_on(Job *job, const Batch *batch, Worker *worker) {
    if (!job->left_out_because)
        read_content(job, batch, worker);
    if (!job->left_out_because)
        return;
    bool is_vendored = str_starts(str_of(job->left_out_because), "vendored");
    if (!job->content && !is_source(job, batch, worker))
        job->left_out_because = NULL;
    if (job->is_guessed && wants_text_of(batch, job->entry) && (!is_vendored || batch->is_in_change)) {
        job->read_options.is_only_text = true;
        fetch(job, batch, worker);
    }
}

static const char *language_of(const Job *job) {
    if (job->read_options.is_only_text)
        return NULL;
    if (job->facts && job->facts->file.language)
        return facts_text(job->facts, job->facts->file.language);
    return job->read_error && job->read_options.hint.language ? language_id(job->read_options.hint.language)
                                                              : NULL;
}

static const char *unknown_language_of(const Job *job) {
    if (!job->facts || job->facts->file.language || !job->facts->file.lost_lines ||
        job->read_options.is_only_text)
        return NULL;
    TextId by_shebang = job->facts->file.script_language;
    return by_shebang ? facts_text(job->facts, by_shebang) : language_unknown(job->entry->path);
}

static ReviewFile file_of(const Job *job, const Pipeline *pipeline, Arena *arena) {
    const char *path = job->entry->path;
    ReviewFile file = {.path = path_join(arena, pipeline->project.shown_prefix, path),
                       .project_path = path,
                       .language = language_of(job),
                       .content = job->content,
                       .found = job->found,
                       .facts = job->facts ? job->facts : &no_facts,
                       .is_reported = project_selects(&pipeline->project, path)};
    if (job->entry->kind == ENTRY_UNREADABLE)
        file.problem = arena_printf(arena, "the folder cannot be listed (%s)", job->entry->problem);
    else if (job->read_error)
        file.problem = arena_printf(arena, "it cannot be read (%s)", job->read_error);
    else if (file.facts->file.problem)
        file.problem = facts_text(file.facts, file.facts->file.problem);
    else
        file.unknown_language = unknown_language_of(job);
    file.is_test = path_rules_select(&pipeline->settings.tests, path, file.language) > 0;
    file.is_translation = provenance_is_translation(path);
    file.rules = settings_rules_for(&pipeline->settings, path, file.language, arena);
    return file;
}

/* Text that is not source matters only for what was found in it. */
static bool is_worth_listing(const Job *job) {
    if (job->found && job->found->matches.count)
        return true;
    if (job->left_out_because || job->read_options.is_only_text)
        return false;
    return job->entry->kind == ENTRY_UNREADABLE || job->read_error ||
           (job->facts && job->facts->file.language) || unknown_language_of(job);
}

static void do_job(Job *job, const Batch *batch, Worker *worker) {
    if (!batch->pipeline->request->no_exclude)
        apply_exclusions(job, &batch->pipeline->settings);
    if (!job->left_out_because)
        job->left_out_because = reason_by_kind(job->entry->kind);
    if (job->entry->kind == ENTRY_FILE)
        work_on(job, batch, worker);
    if (is_worth_listing(job))
        job->file = file_of(job, batch->pipeline, worker->review);
    job->is_done = true;
    arena_reset(&worker->memory.scratch);
}

static void run_job(void *context, size_t worker_number, size_t index) {
    Batch *batch = context;
    if (!batch->jobs.items[index].is_done)
        do_job(&batch->jobs.items[index], batch, &batch->pipeline->workspace->workers[worker_number]);
    size_t done = ++batch->done;
    const Observer *observer = &batch->pipeline->request->observer;
    if (worker_number == 0 && observer->progress)
        observer->progress(observer->context, done, batch->jobs.count, "files");
}

static void collect(Review *review, Pipeline *pipeline, const Job *job) {
    const char *path = job->entry->path;
    if (job->file.path)
        array_push(&pipeline->arena, review->files, job->file);
    /* Ignored files are not the project's, so they are listed only for someone who asked for them. */
    bool is_of_interest = !job->entry->is_ignored || project_naming(&pipeline->project, "") != PLACE_NAMED;
    if (job->left_out_because && is_of_interest)
        array_push(&pipeline->arena, review->skipped,
                   (SkippedFile){path_join(&pipeline->arena, pipeline->project.shown_prefix, path), path,
                                 job->left_out_because, project_selects(&pipeline->project, path)});
}

static bool is_in_shard(const SnapshotEntry *entry, const ReviewRequest *request) {
    return !request->shards || hash_str(str_of(entry->path)) % request->shards == request->shard - 1;
}

/* `other` is a batch that is done, or NULL. */
static bool gather(Review *review, Batch *batch, const Batch *other, Error *err) {
    Pipeline *pipeline = batch->pipeline;
    const Pipeline *earlier = (const Pipeline *)pipeline->request->earlier;
    size_t side = pipeline->batches.count;
    if (pipeline->request->listed)
        array_push(&pipeline->arena, pipeline->batches, batch);
    for (size_t i = 0; i < batch->snapshot->entries.count; i++)
        if (is_in_shard(&batch->snapshot->entries.items[i], pipeline->request))
            plan(batch, &batch->snapshot->entries.items[i]);
    if (earlier && side < earlier->batches.count)
        take_over(batch, earlier->batches.items[side]);
    if (other)
        take_over(batch, other);
    parallel_for(batch->jobs.count, pipeline->workspace->worker_count, run_job, batch);
    for (size_t i = 0; i < batch->jobs.count; i++) {
        const Job *job = &batch->jobs.items[i];
        if (job->read_error && job->entry->blob)
            return fail(err, "cannot read %s from Git: %s.", job->entry->path, job->read_error);
        collect(review, pipeline, job);
    }
    return matchers_are_sound(pipeline->workspace->matchers, err);
}

/* `lasting` stands in for the other side of a series, or is NULL. */
static bool gather_sides(Review *reviews, const Change *change, const Snapshot *lasting, Pipeline *pipeline,
                         Error *err) {
    Arena scratch = {0};
    const Batch blank = {pipeline,
                         NULL,
                         workspace_cache(pipeline->workspace),
                         pipeline->request->listed ? &pipeline->arena : &scratch,
                         pipeline_trusted_snapshot(pipeline),
                         .searches_text = change == &pipeline->change || lasting,
                         .is_in_change = pipeline->change.bases.count || lasting};
    Batch *head = arena_copy(blank.arena, &blank, sizeof blank);
    head->snapshot = &change->head;
    head->twin = change->bases.count == 1 ? change->bases.items : lasting;
    for (size_t i = 0; i < pipeline->workspace->worker_count; i++)
        pipeline->workspace->workers[i].review = &pipeline->worker_arenas[i];
    bool ok = gather(reviews, head, NULL, err);
    for (size_t i = 0; ok && i < change->bases.count; i++) {
        Batch *base = arena_copy(blank.arena, &blank, sizeof blank);
        base->snapshot = &change->bases.items[i];
        base->twin = head->twin ? &change->head : NULL;
        ok = gather(&reviews[i + 1], base, head, err);
    }
    for (size_t i = 0; i < pipeline->workspace->worker_count; i++) {
        arena_free(&pipeline->workspace->workers[i].memory.scratch);
        arena_free(&pipeline->workspace->workers[i].memory.parser_heap);
    }
    arena_free(&scratch);
    return ok;
}

bool gather_files(Review *reviews, const Change *change, Pipeline *pipeline, Error *err) {
    return gather_sides(reviews, change, NULL, pipeline, err);
}

bool gather_series(Review *all, const Snapshot *distinct, const Snapshot *lasting, Pipeline *pipeline,
                   Error *err) {
    return gather_sides(all, &(Change){.head = *distinct}, lasting, pipeline, err);
}
