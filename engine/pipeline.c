#include "engine/pipeline.h"
#include "base/buffer.h"
#include "base/parallel.h"
#include "engine/cache/search_hints.h"
#include "engine/gather.h"
#include "engine/idle_rules.h"
#include "engine/outside.h"
#include "engine/ownership.h"
#include "engine/policy_changes.h"
#include "engine/remedies.h"
#include "gates/findings.h"
#include "gates/states.h"
#include "gates/suppress.h"
#include "gates/tool_findings.h"
#include "gates/verdict.h"
#include "sources/attributes.h"

const Snapshot *pipeline_trusted_snapshot(const Pipeline *pipeline) {
    if (pipeline->request->config_from)
        return &pipeline->workspace->rules_snapshot;
    return pipeline->request->change && pipeline->request->change->bases.count
               ? pipeline->request->change->bases.items
               : NULL;
}

static const char *language_list(Arena *arena) {
    Buffer list = {.arena = arena};
    StringList ids = language_ids(arena);
    for (size_t i = 0; i < ids.count; i++)
        buffer_printf(&list, "%s%s", i ? ", " : "", ids.items[i]);
    return buffer_str(&list).data;
}

/* Returns false. */
static bool explain_emptiness(const Review *review, Pipeline *pipeline, Error *err) {
    const char *place =
        pipeline->request->paths.count ? pipeline->request->paths.items[0] : pipeline->project.top;
    for (size_t i = 0; i < review->skipped.count; i++) {
        const SkippedFile *file = &review->skipped.items[i];
        if (file->is_reported)
            return fail(
                err,
                "nothing to review in %s: every source file is left out, such as %s (%s). Take them in with --no-exclude, or \"include\" in the rule file.",
                place, file->path, file->reason);
    }
    return fail(err, "nothing to review in %s: it holds no source file that is not ignored. assay reads %s.",
                place, language_list(&pipeline->arena));
}

static bool may_be_empty(const Pipeline *pipeline) {
    return pipeline->project.names_only_files || pipeline->change.bases.count ||
           pipeline->request->may_be_empty || pipeline->request->owner;
}

static bool has_something_to_review(const Review *review, Pipeline *pipeline, Error *err) {
    if (may_be_empty(pipeline))
        return true;
    const ReviewFile *foreign = NULL;
    for (size_t i = 0; i < review->files.count; i++) {
        const ReviewFile *file = &review->files.items[i];
        if (file->is_reported && (!file->unknown_language || file->found->matches.count))
            return true;
        foreign = file->is_reported ? file : foreign;
    }
    if (foreign)
        return fail(err, "nothing to review: assay does not read %s, as in %s. It reads %s.",
                    foreign->unknown_language, foreign->path, language_list(&pipeline->arena));
    return explain_emptiness(review, pipeline, err);
}

/* The head, then its bases. */
typedef struct {
    Pipeline *pipeline;
    Review *reviews;
    size_t count;
    bool learns; /* the side that is searched in full leaves hints for the next run */
    StoredHints stored;
} Sides;

static void list_buffers(Pipeline *pipeline) {
    const ReviewRequest *request = pipeline->request;
    Snapshot *head = &pipeline->change.head;
    *head = (Snapshot){.project = &pipeline->project};
    if (request->buffer_path) {
        const char *path = project_narrow(&pipeline->project, request->buffer_path);
        array_push(&pipeline->arena, head->entries,
                   (SnapshotEntry){.path = path, .buffer = &request->buffer});
        return;
    }
    pipeline->project.names_only_files = true;
    pipeline->project.reads_all = false;
    for (size_t i = 0; i < request->buffers.count; i++)
        array_push(&pipeline->arena, head->entries, request->buffers.items[i]);
    snapshot_finish(head, &pipeline->arena);
}

static bool list_working_tree(Pipeline *pipeline, Error *err) {
    const ReviewRequest *request = pipeline->request;
    if (!snapshot_of_disk(&pipeline->change.head, &pipeline->project,
                          request->no_exclude || pipeline->settings.include.count, &pipeline->arena, err))
        return false;
    return !request->since ||
           change_since(&pipeline->change, pipeline->change.head, request->since, &pipeline->arena, err);
}

static bool list_sources(Pipeline *pipeline, Error *err) {
    const ReviewRequest *request = pipeline->request;
    if (request->is_staged || request->until || request->change)
        return true;
    if (request->buffer_path || request->buffers.count) {
        list_buffers(pipeline);
        return true;
    }
    if (request->listed)
        pipeline->change = *request->listed;
    else if (!list_working_tree(pipeline, err))
        return false;
    if (request->overlays.count)
        pipeline->change.head =
            snapshot_overlaid(&pipeline->change.head, request->overlays, &pipeline->arena);
    return true;
}

static bool goes_on(const Pipeline *pipeline, Error *err) {
    const Observer *observer = &pipeline->request->observer;
    return !observer->is_cancelled || !observer->is_cancelled(observer->context) ||
           fail(err, REVIEW_CANCELLED);
}

static const Snapshot *snapshot_of(const Sides *sides, size_t index) {
    return index ? &sides->pipeline->change.bases.items[index - 1] : &sides->pipeline->change.head;
}

static bool measure_sides(Sides *sides, Pipeline *pipeline, Error *err) {
    workspace_read_ahead(pipeline->workspace);
    if (!list_sources(pipeline, err))
        return false;
    const Snapshot *trusted = pipeline_trusted_snapshot(pipeline);
    for (size_t i = 0; trusted && i <= pipeline->change.bases.count; i++)
        attributes_apply(i ? &pipeline->change.bases.items[i - 1] : &pipeline->change.head, trusted,
                         &pipeline->arena);
    workspace_end_stage(pipeline->workspace, "sources");
    *sides = (Sides){pipeline, arena_new(&pipeline->arena, Review, pipeline->change.bases.count + 1),
                     pipeline->change.bases.count + 1};
    for (size_t i = 0; i < sides->count; i++)
        sides->reviews[i].settings = &pipeline->settings;
    if (!gather_files(sides->reviews, &pipeline->change, pipeline, err))
        return false;
    if (!pipeline->request->shards)
        cache_plan_bundle(workspace_cache(pipeline->workspace));
    workspace_end_stage(pipeline->workspace, "measure");
    return ownership_assign(sides->reviews, sides->count, pipeline, err) && goes_on(pipeline, err);
}

void pipeline_judge(const Across *across, const Pipeline *pipeline, bool is_in_change, Arena *arena) {
    Review *review = across->review;
    findings_collect(review, across->over_limits, arena);
    tool_findings_judge(review, arena);
    if (!pipeline->request->no_suppressions)
        suppress_findings(review, (SuppressOptions){pipeline->project.reads_all, is_in_change}, arena);
    findings_finish(review, arena);
}

/* Each side starts from that side of the earlier review. Without one, the last is done in full, and the
 * others start from it. */
static void start_across(const Sides *sides) {
    Pipeline *pipeline = sides->pipeline;
    const Pipeline *earlier = (const Pipeline *)pipeline->request->earlier;
    pipeline->across = arena_new(&pipeline->arena, Across, sides->count);
    for (size_t i = sides->count; i-- > 0;) {
        const Across *last = i + 1 < sides->count ? &pipeline->across[sides->count - 1] : NULL;
        sides->reviews[i].known_includes = sides->reviews[0].known_includes;
        across_start(&pipeline->across[i], &sides->reviews[i], snapshot_of(sides, i),
                     earlier ? &earlier->across[i] : last, &pipeline->arena);
    }
}

static void find_copies(const Sides *sides, Across *across, size_t worker) {
    Pipeline *pipeline = sides->pipeline;
    Arena learned = {0};
    Map likenesses = {.arena = &learned};
    bool learns = !across->previous && sides->learns;
    SearchHints hints = {{&sides->stored.leads, learns ? &learned : NULL},
                         {&sides->stored.likenesses, learns ? &likenesses : NULL}};
    across_find_copies(across, &hints, &pipeline->worker_arenas[worker]);
    if (learns)
        search_hints_store(&sides->stored, &hints, pipeline->workspace->cache,
                           &pipeline->workspace->workers[worker].results);
    arena_free(&learned);
}

enum { STEP_COPIES, STEP_LINKS, STEP_LIMITS, STEP_COUNT };

static void take_step(void *context, size_t worker, size_t step) {
    const Sides *sides = context;
    for (size_t i = sides->count; i-- > 0;) {
        if (step == STEP_COPIES)
            find_copies(sides, &sides->pipeline->across[i], worker);
        else
            (step == STEP_LINKS ? across_find_links : across_check_limits)(
                &sides->pipeline->across[i], &sides->pipeline->worker_arenas[worker]);
    }
}

static void judge_side(void *context, size_t worker, size_t index) {
    const Sides *sides = context;
    pipeline_judge(&sides->pipeline->across[index], sides->pipeline, sides->count > 1,
                   &sides->pipeline->worker_arenas[worker]);
}

static void judge_sides(Sides *sides) {
    Pipeline *pipeline = sides->pipeline;
    sides->learns = pipeline->project.reads_all && workspace_cache_folder(pipeline->workspace);
    if (sides->learns)
        sides->stored = search_hints_load(workspace_cache(pipeline->workspace), pipeline->project.top,
                                          &pipeline->workspace->arena);
    if (pipeline->workspace->worker_count > 1)
        cache_start_storing(workspace_cache(pipeline->workspace));
    start_across(sides);
    parallel_for(STEP_COUNT, pipeline->workspace->worker_count, take_step, sides);
    parallel_for(sides->count, pipeline->workspace->worker_count, judge_side, sides);
    workspace_end_stage(pipeline->workspace, "findings");
}

static bool apply_baseline(Review *head, Pipeline *pipeline, Error *err) {
    Baseline baseline = {0};
    if (!pipeline->request->no_baseline &&
        !policy_load_baseline(&baseline, &head->has_baseline, pipeline_policy(pipeline),
                              workspace_source_of(pipeline->workspace, BASELINE_NAME), err))
        return policy_blame_revision(pipeline->request, err);
    policy_mark_unseen(&baseline, head, pipeline_policy(pipeline));
    if (baseline.count)
        baseline_apply(head, &baseline, &pipeline->arena);
    return true;
}

void pipeline_compare(Review *head, Review *bases, Pipeline *pipeline) {
    /* The list is about to grow, and it was made in a worker's arena. */
    head->findings.items =
        arena_copy(&pipeline->arena, head->findings.items, head->findings.count * sizeof(Finding));
    head->findings.capacity = head->findings.count;
    head->change_name = pipeline->request->is_staged
                            ? "the staged change"
                            : arena_printf(&pipeline->arena, "the change since %s",
                                           pipeline->request->since ? pipeline->request->since : "its base");
    if (pipeline->request->change_name)
        head->change_name = pipeline->request->change_name;
    head->snapshot = &pipeline->change.head;
    head->base_commits = pipeline->change.commits;
    states_from_bases(head, bases, pipeline->change.bases.count, &pipeline->arena);
    report_loosening(head, bases, pipeline);
    outside_add_observed(head, pipeline);
    findings_finish(head, &pipeline->arena);
    for (Review *base = bases; base < bases + pipeline->change.bases.count; base++) {
        for (size_t i = 0; i < base->findings.count; i++)
            if (base->findings.items[i].state == STATE_NEW)
                base->findings.items[i].state = STATE_OLD;
        findings_narrow(base, &pipeline->arena);
    }
}

bool workspace_shard(size_t *files, Workspace *workspace, Error *err) {
    Pipeline *pipeline = pipeline_open(workspace, workspace->request);
    Sides sides;
    if (!measure_sides(&sides, pipeline, err))
        return false;
    *files = sides.reviews->files.count;
    return cache_store(workspace_cache(pipeline->workspace)) ||
           fail(err,
                "cannot write the cache, which is all that --shard does. Check --cache-dir and the disk.");
}

static bool has_no_stray_rules(Pipeline *pipeline, Error *err) {
    return stray_rule_files_refuse(
        pipeline, &pipeline->settings,
        pipeline->request->config_from ? &pipeline->workspace->rules_snapshot : &pipeline->change.head, err);
}

static bool sees_whole_project(const Project *project, const ReviewRequest *request) {
    return !request->owner &&
           (project_naming(project, "") == PLACE_NAMED || (project->repository && project->reads_all));
}

static void apply_gates(Review *head, Pipeline *pipeline) {
    if (!pipeline->request->skips_gates)
        verdict_decide(head, head + 1, pipeline->change.bases.count, &pipeline->arena);
    workspace_end_stage(pipeline->workspace, "gates");
}

static bool make_review(Review *out, Pipeline *pipeline, Error *err) {
    Sides sides;
    if (!measure_sides(&sides, pipeline, err))
        return false;
    Review *head = sides.reviews;
    if (!has_no_stray_rules(pipeline, err) || !has_something_to_review(head, pipeline, err) ||
        !outside_read(head, pipeline, err))
        return false;
    judge_sides(&sides);
    if (!goes_on(pipeline, err) || !apply_baseline(head, pipeline, err) ||
        !refuse_broken_policy(pipeline, err))
        return false;
    if (sides.count > 1)
        pipeline_compare(head, head + 1, pipeline);
    else
        states_from_baseline(head);
    if (!outside_follow_change(head, head + 1, pipeline, err))
        return false;
    head->sees_whole_project = sees_whole_project(&pipeline->project, pipeline->request);
    notice_idle_patterns(head, &pipeline->arena);
    findings_narrow(head, &pipeline->arena);
    ownership_mark_findings(head, pipeline);
    findings_name_cells(head, &pipeline->arena);
    notice_outgrown_baseline(head, &pipeline->arena);
    apply_gates(head, pipeline);
    *out = *head;
    out->snapshot = &pipeline->change.head;
    remedies_attach(out, &pipeline->arena);
    out->timing.items = arena_copy(&pipeline->arena, pipeline->workspace->stages.items,
                                   pipeline->workspace->stages.count * sizeof(StageTime));
    out->timing.count = pipeline->workspace->stages.count;
    return true;
}

static void adjust_settings(Settings *settings, const ReviewRequest *request, Arena *arena) {
    const Registry *registry = settings->registry;
    if (request->also_enabled) {
        settings->rules.values = arena_copy(arena, settings->rules.values,
                                            registry->builtin_count * sizeof *settings->rules.values);
        settings->rules.values[registry_index(registry, request->also_enabled)][SLOT_ENABLED] = true;
    }
    if (request->also_included.count) {
        PathRuleList *include = &settings->include;
        include->items = arena_copy(arena, include->items, include->count * sizeof(PathRule));
        include->capacity = include->count;
        array_push(arena, *include, (PathRule){.paths.patterns = request->also_included});
    }
}

bool workspace_review_as(const Review **out, Workspace *workspace, const ReviewRequest *request, Error *err) {
    Pipeline *pipeline = pipeline_open(workspace, request);
    adjust_settings(&pipeline->settings, request, &pipeline->arena);
    *out = &pipeline->review;
    if (make_review(&pipeline->review, pipeline, err))
        return true;
    review_free(*out);
    *out = NULL;
    return false;
}

bool workspace_review(const Review **out, Workspace *workspace, Error *err) {
    return workspace_review_as(out, workspace, workspace->request, err);
}
