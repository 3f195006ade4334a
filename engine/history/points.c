#include "engine/history/points.h"

#include "engine/history/past.h"

/* Each round divides the largest steps into at most so many parts. */
enum { ROUNDS = 4, STEPS_IN_ROUND = 6, PARTS = 16 };

/* Scores are tenths, so this is 0.2 with room for the error of subtracting two. */
static const double large_score_step = 0.199, large_debt_minutes = 30, large_debt_share = 0.02;

typedef struct {
    HistoryPointList points;
    bool has_oldest;
} Filling;

static size_t depth_of(const char *path) {
    size_t depth = 1;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

static FolderSummaryList copy_summaries(FolderSummaryList all, size_t most_depth, Arena *arena) {
    FolderSummaryList kept = {0};
    for (size_t i = 0; i < all.count; i++) {
        FolderSummary item = all.items[i];
        if (depth_of(item.path) > most_depth)
            continue;
        item.path = str_copy(arena, str_of(item.path));
        array_push(arena, kept, item);
    }
    return kept;
}

static void fill_point(void *context, size_t index, const Review *review, Arena *arena) {
    const Filling *filling = context;
    HistoryPoint *point = &filling->points.items[index];
    point->summary = review->summary;
    point->folders = copy_summaries(
        review->folders, filling->has_oldest && index == 0 ? SIZE_MAX : HISTORY_FOLDER_DEPTH, arena);
    point->owners = copy_summaries(review->owners, SIZE_MAX, arena);
}

bool points_measure(HistoryPointList points, bool has_oldest, Workspace *workspace, Error *err) {
    StringList commits = {0};
    for (size_t i = 0; i < points.count; i++)
        array_push(&workspace->arena, commits, points.items[i].commit.id);
    return past_review(workspace, commits, fill_point, &(Filling){points, has_oldest}, err);
}

/* From 1 on, a step is large. */
static double size_of_step(const HistoryPoint *before, const HistoryPoint *after) {
    const double *a = before->summary.values, *b = after->summary.values;
    return fmax(fabs(a[METRIC_SCORE] - b[METRIC_SCORE]) / large_score_step,
                fabs(a[METRIC_DEBT_MINUTES] - b[METRIC_DEBT_MINUTES]) /
                    fmax(large_debt_minutes, large_debt_share * a[METRIC_DEBT_MINUTES]));
}

typedef struct {
    HistoryPoint before, after;
    double size;
    Span probes; /* the commits between the two that are measured */
} Gap;

typedef Array(Gap) GapList;

static int compare_sizes_of_gaps(const void *left, const void *right) {
    const Gap *a = left, *b = right;
    return a->size != b->size ? (a->size < b->size) - (a->size > b->size)
                              : compare_sizes(a->after.age, b->after.age);
}

static int compare_ages_of_gaps(const void *a, const void *b) {
    return compare_sizes(((const Gap *)b)->after.age, ((const Gap *)a)->after.age);
}

static int compare_ages(const void *a, const void *b) {
    return compare_sizes(((const HistoryPoint *)b)->age, ((const HistoryPoint *)a)->age);
}

/* A step that is spread over its range would cost every round, so one that was searched is left alone. */
static GapList largest_gaps(HistoryPointList points, Map *searched, Arena *arena) {
    GapList gaps = {0};
    for (size_t i = 1; i < points.count; i++) {
        Gap gap = {points.items[i - 1], points.items[i],
                   size_of_step(&points.items[i - 1], &points.items[i])};
        if (gap.before.age > gap.after.age + 1 && gap.size >= 1 && !map_get(searched, gap.after.age))
            array_push(arena, gaps, gap);
    }
    array_sort(gaps, compare_sizes_of_gaps);
    gaps.count = min_size(gaps.count, STEPS_IN_ROUND);
    array_sort(gaps, compare_ages_of_gaps);
    return gaps;
}

static HistoryPointList choose_probes(GapList gaps, const CommitLine *line, Arena *arena) {
    HistoryPointList probes = {0};
    for (Gap *gap = gaps.items; gap != array_end(gaps); gap++) {
        size_t length = gap->before.age - gap->after.age, parts = min_size(length, PARTS);
        gap->probes.start = (uint32_t)probes.count;
        for (size_t part = 1; part < parts; part++) {
            size_t age = gap->before.age - part * length / parts;
            array_push(arena, probes, (HistoryPoint){line->commits.items[age].commit, age});
        }
        gap->probes.end = (uint32_t)probes.count;
    }
    return probes;
}

/* Keeps both ends of each part that is large, or that makes a third of the step. */
static void keep_causes(HistoryPointList *points, const Gap *gap, HistoryPointList probes, Map *searched,
                        Arena *arena) {
    const HistoryPoint *before = &gap->before, *kept = before;
    *map_at(searched, gap->after.age) = 1;
    for (uint32_t i = gap->probes.start; i <= gap->probes.end; i++) {
        const HistoryPoint *after = i < gap->probes.end ? &probes.items[i] : &gap->after;
        if (point_is_empty(after))
            continue;
        if (size_of_step(before, after) >= fmin(1, gap->size / 3)) {
            if (before != kept)
                array_push(arena, *points, *before);
            if (after != &gap->after)
                array_push(arena, *points, *after);
            *map_at(searched, after->age) = 0;
            kept = after;
        }
        before = after;
    }
}

bool points_trace_steps(HistoryPointList *points, const CommitLine *line, Workspace *workspace, Error *err) {
    Arena *arena = &workspace->arena;
    Map searched = {.arena = arena}; /* by the age at which a gap ends */
    for (int round = 0; round < ROUNDS; round++) {
        GapList gaps = largest_gaps(*points, &searched, arena);
        HistoryPointList probes = choose_probes(gaps, line, arena);
        if (probes.count == 0)
            return true;
        if (!points_measure(probes, false, workspace, err))
            return false;
        for (size_t i = 0; i < gaps.count; i++)
            keep_causes(points, &gaps.items[i], probes, &searched, arena);
        array_sort(*points, compare_ages);
    }
    return true;
}
