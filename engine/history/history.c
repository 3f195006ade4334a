#include "engine/history/history.h"

#include <time.h>

#include "base/buffer.h"
#include "base/date.h"
#include "engine/history/points.h"
#include "sources/git/commits.h"

bool period_limits(CommitLimits *out, Period period, Error *err) {
    *out = (CommitLimits){.least = HISTORY_POINTS, .most = SIZE_MAX, .seconds = YEAR_SECONDS};
    if (period.commits && period.from)
        return fail(err, "--commits and --from name different periods. Choose one.");
    if (period.commits)
        *out = (CommitLimits){.least = period.commits, .most = period.commits};
    if (!period.from)
        return true;
    *out = (CommitLimits){.least = 1, .most = SIZE_MAX};
    return date_parse(&out->from, period.from, time(NULL)) ||
           fail(err, "--from takes a date such as 2024-05-17 or \"6 months ago\", not \"%s\"", period.from);
}

/* Adds a point for the oldest commit, for HEAD, and at even steps between. */
static void sample(History *history, const CommitLine *line, size_t most, Arena *arena) {
    size_t count = min_size(line->commits.count, most), last = line->commits.count - 1;
    for (size_t i = count; i-- > 0;) {
        size_t age = i ? (i * last + (count - 1) / 2) / (count - 1) : 0;
        array_push(arena, history->points, (HistoryPoint){line->commits.items[age].commit, age});
    }
}

static size_t drop_empty_points(History *history) {
    size_t kept = 0, count = history->points.count;
    for (size_t i = 0; i < count; i++)
        if (!point_is_empty(&history->points.items[i]))
            history->points.items[kept++] = history->points.items[i];
    history->points.count = kept;
    return count - kept;
}

static const char *describe_gaps(const History *history, size_t dropped, Arena *arena) {
    Buffer text = {.arena = arena};
    if (history->shallow_end)
        buffer_printf(&text,
                      " This is a shallow clone, and its history ends at %.10s. For more, run `git fetch "
                      "--unshallow`, or set `fetch-depth: 0` on GitHub or `GIT_DEPTH: 0` on GitLab.",
                      history->shallow_end);
    else if (history->commits == 1 && !dropped)
        buffer_add(&text, str_of(" The period holds only one commit, so there is no trend yet."));
    if (history->points.count == 0)
        buffer_add(&text, str_of(" No commit of the period holds a source file to review."));
    else if (dropped)
        buffer_printf(&text, " Left out: %zu commit%s with no source file to review.", dropped,
                      dropped == 1 ? "" : "s");
    return text.size ? buffer_str(&text).data + 1 : NULL;
}

static bool measure_points(History *history, const CommitLine *line, size_t most, Workspace *workspace,
                           Error *err) {
    sample(history, line, most, &workspace->arena);
    if (!points_measure(history->points, true, workspace, err))
        return false;
    history->note = describe_gaps(history, drop_empty_points(history), &workspace->arena);
    /* A point that has become the oldest lacks its deeper folders. */
    bool has_new_oldest = history->points.count && history->points.items[0].age + 1 != line->commits.count;
    return (!has_new_oldest ||
            points_measure((HistoryPointList){history->points.items, 1}, true, workspace, err)) &&
           points_trace_steps(&history->points, line, workspace, err);
}

bool history_measure(History *out, Workspace *workspace, Period period, Error *err) {
    CommitLimits limits;
    CommitLine line;
    *out = (History){.note = "There is no history, because this is not a Git work tree."};
    if (!period_limits(&limits, period, err))
        return false;
    if (!workspace->project.repository)
        return true;
    if (!commits_behind_head(&line, workspace->project.repository, limits, &workspace->arena, err))
        return false;
    *out = (History){.commits = line.commits.count,
                     .note = "There is no history, because nothing is committed yet."};
    if (line.commits.count == 0)
        return true;
    if (line.is_cut && line.commits.count != period.commits)
        out->shallow_end = array_last(line.commits).commit.id;
    return measure_points(out, &line, period.commits ? period.commits : HISTORY_POINTS, workspace, err);
}
