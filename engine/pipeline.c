#include "base/buffer.h"
#include "base/parallel.h"
#include "engine/cache/search_hints.h"
#include "engine/gather.h"
#include "engine/idle_rules.h"
#include "engine/outside.h"
#include "engine/policy.h"
#include "engine/policy_changes.h"
#include "gates/findings.h"
#include "gates/states.h"
#include "gates/suppress.h"
#include "gates/tool_findings.h"
#include "gates/verdict.h"
#include "sources/attributes.h"

static const char *language_list(Arena *arena) {
    Buffer list = {.arena = arena};
    StringList ids = language_ids(arena);
    for (size_t i = 0; i < ids.count; i++)
        buffer_printf(&list, "%s%s", i ? ", " : "", ids.items[i]);
    return buffer_str(&list).data;
}

/* Returns false. */
static bool explain_emptiness(const Review *review, Run *run, Error *err) {
    const char *place = run->request->paths.count ? run->request->paths.items[0] : run->project.top;
    for (size_t i = 0; i < review->skipped.count; i++) {
        const SkippedFile *file = &review->skipped.items[i];
        if (file->is_reported)
            return fail(
                err,
                "nothing to review in %s: every source file is left out, such as %s (%s). Take them in with --no-exclude, or \"include\" in the rule file.",
                place, file->path, file->reason);
    }
    return fail(err, "nothing to review in %s: it holds no source file that is not ignored. assay reads %s.",
                place, language_list(&run->arena));
}

static bool has_something_to_review(const Review *review, Run *run, Error *err) {
    if (run->project.names_only_files || run->change.bases.count || run->request->may_be_empty)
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
                    foreign->unknown_language, foreign->path, language_list(&run->arena));
    return explain_emptiness(review, run, err);
}

/* The head, then its bases. */
typedef struct {
    Run *run;
    Review *reviews;
    size_t count;
    bool learns; /* the head leaves search hints for the next run */
    StoredHints stored;
} Sides;

static void list_buffers(Run *run) {
    const ReviewRequest *request = run->request;
    Snapshot *head = &run->change.head;
    *head = (Snapshot){.project = &run->project};
    if (request->buffer_path) {
        const char *path = project_narrow(&run->project, request->buffer_path);
        array_push(&run->arena, head->entries, (SnapshotEntry){.path = path, .buffer = &request->buffer});
        return;
    }
    run->project.names_only_files = true;
    run->project.reads_all = false;
    for (size_t i = 0; i < request->buffers.count; i++)
        array_push(&run->arena, head->entries, request->buffers.items[i]);
    snapshot_finish(head, &run->arena);
}

static bool list_sources(Run *run, Error *err) {
    const ReviewRequest *request = run->request;
    if (request->change)
        run->change = *request->change;
    if (request->is_staged || request->until || request->change)
        return true;
    if (request->buffer_path || request->buffers.count) {
        list_buffers(run);
        return true;
    }
    if (!snapshot_of_disk(&run->change.head, &run->project,
                          request->no_exclude || run->settings.include.count, &run->arena, err))
        return false;
    return !request->since || change_since(&run->change, run->change.head, request->since, &run->arena, err);
}

static const Snapshot *snapshot_of(const Sides *sides, size_t index) {
    return index ? &sides->run->change.bases.items[index - 1] : &sides->run->change.head;
}

static bool measure_sides(Sides *sides, Run *run, Error *err) {
    run_read_ahead(run);
    if (!list_sources(run, err))
        return false;
    const Snapshot *trusted = run_trusted_snapshot(run);
    for (size_t i = 0; trusted && i <= run->change.bases.count; i++)
        attributes_apply(i ? &run->change.bases.items[i - 1] : &run->change.head, trusted, &run->arena);
    run_end_stage(run, "sources");
    *sides = (Sides){run, arena_new(&run->arena, Review, run->change.bases.count + 1),
                     run->change.bases.count + 1};
    for (size_t i = 0; i < sides->count; i++)
        sides->reviews[i].settings = &run->settings;
    if (!gather_files(sides->reviews, &run->change, run, err))
        return false;
    if (!run->request->shards)
        cache_plan_bundle(run_cache(run));
    run_end_stage(run, "measure");
    return true;
}

void run_judge(Review *review, const Snapshot *snapshot, const Run *run, Judging *judging, Arena *arena) {
    measure_across_files(review, snapshot, &judging->hints, arena);
    findings_collect(review, arena);
    tool_findings_judge(review, arena);
    if (!run->request->no_suppressions)
        suppress_findings(review, (SuppressOptions){run->project.reads_all, judging->is_in_change}, arena);
    findings_finish(review, arena);
}

static void judge_side(void *context, size_t worker, size_t index) {
    const Sides *sides = context;
    Run *run = sides->run;
    Arena *arena = &run->workers[worker].results, learned = {0};
    Map likenesses = {.arena = &learned};
    bool learns = index == 0 && sides->learns;
    Judging judging = {.hints = {{&sides->stored.leads, learns ? &learned : NULL},
                                 {&sides->stored.likenesses, learns ? &likenesses : NULL}},
                       .is_in_change = sides->count > 1};
    if (index > 0)
        sides->reviews[index].known_includes = sides->reviews[0].known_includes;
    run_judge(&sides->reviews[index], snapshot_of(sides, index), run, &judging, arena);
    if (learns)
        search_hints_store(&sides->stored, &judging.hints, run->cache, arena);
    arena_free(&learned);
}

static void judge_sides(Sides *sides) {
    Run *run = sides->run;
    sides->learns = run->project.reads_all && run_cache_folder(run);
    if (sides->learns)
        sides->stored = search_hints_load(run_cache(run), run->project.top, &run->arena);
    if (run->worker_count > 1)
        cache_start_storing(run_cache(run));
    parallel_for(sides->count, run->worker_count, judge_side, sides);
    run_end_stage(run, "findings");
}

static bool apply_baseline(Review *head, Run *run, Error *err) {
    Baseline baseline = {0};
    if (!run->request->no_baseline &&
        !policy_load_baseline(&baseline, &head->has_baseline, run, run_source_of(run, BASELINE_NAME), err))
        return policy_blame_revision(run, err);
    policy_mark_unseen(&baseline, head, run);
    if (baseline.count)
        baseline_apply(head, &baseline, &run->arena);
    return true;
}

static void judge_change(const Sides *sides) {
    Run *run = sides->run;
    Review *head = sides->reviews, *bases = head + 1;
    /* The list is about to grow, and it was made in a worker's arena. */
    head->findings.items =
        arena_copy(&run->arena, head->findings.items, head->findings.count * sizeof(Finding));
    head->findings.capacity = head->findings.count;
    head->change_name = run->request->is_staged
                            ? "the staged change"
                            : arena_printf(&run->arena, "the change since %s",
                                           run->request->since ? run->request->since : "its base");
    head->base_commits = run->change.commits;
    states_from_bases(head, bases, sides->count - 1, &run->arena);
    report_loosening(head, bases, run);
    findings_finish(head, &run->arena);
    for (Review *base = bases; base < head + sides->count; base++) {
        for (size_t i = 0; i < base->findings.count; i++)
            if (base->findings.items[i].state == STATE_NEW)
                base->findings.items[i].state = STATE_OLD;
        findings_narrow(base, &run->arena);
    }
}

bool run_shard(size_t *files, Run *run, Error *err) {
    Sides sides;
    if (!measure_sides(&sides, run, err))
        return false;
    *files = sides.reviews->files.count;
    return cache_store(run_cache(run)) ||
           fail(err,
                "cannot write the cache, which is all that --shard does. Check --cache-dir and the disk.");
}

static bool has_no_stray_rules(Run *run, Error *err) {
    return stray_rule_files_refuse(run, &run->settings,
                                   run->request->config_from ? &run->rules_snapshot : &run->change.head, err);
}

static bool sees_whole_project(const Project *project) {
    return project_naming(project, "") == PLACE_NAMED || (project->repository && project->reads_all);
}

bool run_review(Review *out, Run *run, Error *err) {
    Sides sides;
    if (!measure_sides(&sides, run, err))
        return false;
    Review *head = sides.reviews;
    if (!has_no_stray_rules(run, err) || !has_something_to_review(head, run, err) ||
        !outside_read(head, run, err))
        return false;
    judge_sides(&sides);
    if (!apply_baseline(head, run, err) || !refuse_broken_policy(run, err))
        return false;
    if (sides.count > 1)
        judge_change(&sides);
    else
        states_from_baseline(head);
    if (!outside_follow_change(head, head + 1, run, err))
        return false;
    head->sees_whole_project = sees_whole_project(&run->project);
    notice_idle_patterns(head, &run->arena);
    findings_narrow(head, &run->arena);
    verdict_decide(head, head + 1, sides.count - 1, &run->arena);
    run_end_stage(run, "gates");
    *out = *head;
    out->timing.items = arena_copy(&run->arena, run->stages.items, run->stages.count * sizeof(StageTime));
    out->timing.count = run->stages.count;
    return true;
}
