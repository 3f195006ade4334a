#include "engine/history/replay.h"

#include <stdatomic.h>

#include "base/parallel.h"
#include "engine/history/past.h"
#include "engine/history/replay_tally.h"
#include "gates/findings.h"
#include "gates/verdict.h"

/* Step N leads from the commit at N to the next, the oldest first. */
typedef struct {
    Past past;
    Replay *replay;
    StringList ids;

    size_t stretches; /* of steps, each taken by one worker */
    atomic_size_t done;
} Replayer;

/* A commit is judged once, and is first a head and then a base. */
typedef struct {
    Review review;
    Snapshot snapshot;
    Arena arena;
} Side;

static ReplayedCommit *commit_at(const Replayer *replayer, size_t step) {
    return &replayer->replay->commits.items[replayer->replay->commits.count - 1 - step];
}

#define COPY_ITEMS(arena, list)                                                                              \
    ((list).items = arena_copy(arena, (list).items, (list).count * sizeof *(list).items),                    \
     (list).capacity = (list).count)

/* With its own copy of all that a comparison writes to. */
static Review copy_review(const Review *review, Arena *arena) {
    Review copy = *review;
    COPY_ITEMS(arena, copy.files);
    COPY_ITEMS(arena, copy.skipped);
    COPY_ITEMS(arena, copy.clones);
    for (size_t i = 0; i < copy.clones.count; i++)
        COPY_ITEMS(arena, copy.clones.items[i].places);
    return copy;
}

static void take_step(Replayer *replayer, size_t step, Side *base, const Side *later, Arena *results) {
    Pipeline pipeline = *replayer->past.pipeline;
    pipeline.arena = (Arena){0};
    pipeline.change = (Change){later->snapshot, {&base->snapshot, 1, 1}, {&replayer->ids.items[step], 1, 1}};
    Review head = copy_review(&later->review, &pipeline.arena);
    head.coverage_is_optional = head.plugins_are_optional = true;
    pipeline_compare(&head, &base->review, &pipeline);
    findings_narrow(&head, &pipeline.arena);
    verdict_decide(&head, &base->review, 1, &pipeline.arena);
    replay_record(commit_at(replayer, step), &head, results);
    arena_free(&pipeline.arena);
}

static void take_stretch(void *context, size_t worker, size_t stretch) {
    Replayer *replayer = context;
    size_t steps = replayer->replay->commits.count, first = stretch * steps / replayer->stretches,
           last = (stretch + 1) * steps / replayer->stretches;
    Side sides[2] = {0};
    for (size_t commit = first; commit <= last; commit++) {
        Side *side = &sides[commit % 2];
        arena_reset(&side->arena);
        past_judge(&side->review, &side->snapshot, &replayer->past, (PastPlace){commit, worker},
                   &side->arena);
        if (commit == first)
            continue;
        take_step(replayer, commit - 1, &sides[(commit - 1) % 2], side,
                  &replayer->past.pipeline->workspace->workers[worker].results);
        size_t done = ++replayer->done;
        const Observer *observer = &replayer->past.pipeline->request->observer;
        if (worker == 0 && observer->progress)
            observer->progress(observer->context, done, steps, "commits");
    }
    arena_free(&sides[0].arena);
    arena_free(&sides[1].arena);
}

static bool take_steps(Replayer *replayer, Workspace *workspace, Error *err) {
    size_t steps = replayer->replay->commits.count;

    replayer->stretches = min_size(steps, workspace->worker_count);
    if (!past_load(&replayer->past, workspace, replayer->ids, true, err))
        return false;
    parallel_for(replayer->stretches, workspace->worker_count, take_stretch, replayer);
    replay_sum_up(replayer->replay, &workspace->arena);
    workspace_end_stage(workspace, "replay");
    return true;
}

static void list_steps(Replayer *replayer, const CommitLine *line, Arena *arena) {
    Replay *replay = replayer->replay;
    /* A first commit brings in what was written before there was any gate. */
    size_t steps =
        line->commits.count - (line->commits.count && (line->is_cut || !array_last(line->commits).parent));
    if (line->is_cut)
        replay->note =
            "This is a shallow clone, so older commits are missing. For more, run `git fetch --unshallow`.";
    else if (steps == 0)
        replay->note = "No commit has a parent to be compared with yet.";
    if (steps)
        array_push(arena, replayer->ids, line->commits.items[steps - 1].parent);
    for (size_t i = 0; i < steps; i++) {
        array_push(arena, replay->commits, (ReplayedCommit){line->commits.items[i].commit});
        array_push(arena, replayer->ids, line->commits.items[steps - 1 - i].commit.id);
    }
}

bool replay_commits(Replay *out, Workspace *workspace, Period period, Error *err) {
    CommitLimits limits;
    CommitLine line;
    Replayer replayer = {.replay = out};
    *out = (Replay){0};
    period.commits = period.commits || period.from ? period.commits : HISTORY_POINTS;
    if (!workspace->project.repository)
        return fail(
            err,
            "there is nothing to replay, because this is not a Git work tree. `assay check` reviews the files as they are.");
    if (!period_limits(&limits, period, err) ||
        !commits_behind_head(&line, workspace->project.repository, limits, &workspace->arena, err))
        return false;
    list_steps(&replayer, &line, &workspace->arena);
    return out->commits.count == 0 || take_steps(&replayer, workspace, err);
}
