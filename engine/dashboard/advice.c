#include "engine/dashboard/advice.h"

#include "engine/dashboard/fixes.h"
#include "engine/history/churn.h"

static uint32_t complexity_of(const Facts *facts) {
    uint32_t sum = 0;
    for (size_t i = 0; i < facts->functions.count; i++)
        sum += facts->functions.items[i].is_test ? 0 : facts->functions.items[i].cognitive;
    return sum;
}

static int compare_hotspots(const void *left, const void *right) {
    const Hotspot *a = left, *b = right;
    if (a->heat != b->heat)
        return a->heat < b->heat ? 1 : -1;
    return compare_sizes(a->file, b->file);
}

static void find_hotspots(Advice *advice, const Review *review, Arena *arena) {
    for (uint32_t i = 0; i < review->files.count; i++) {
        const ReviewFile *file = &review->files.items[i];
        uint32_t complexity = file->is_reported && !file->is_test ? complexity_of(file->facts) : 0;
        double heat = complexity * advice->churn[i].weight;
        if (heat > 0)
            array_push(arena, advice->hotspots, (Hotspot){i, complexity, heat});
    }
    array_sort(advice->hotspots, compare_hotspots);
    for (size_t i = advice->hotspots.count; i-- > 0;)
        advice->hotspots.items[i].heat =
            advice->hotspots.items[i].heat / advice->hotspots.items[0].heat * 100;
}

bool advice_draw(Advice *out, const Review *review, Workspace *workspace, AdviceRequest request, Error *err) {
    *out = (Advice){.churn = arena_new(&workspace->arena, Churn, review->files.count)};
    if (request.reads_commits && workspace->project.repository && !churn_measure(out, review, workspace, err))
        return false;
    find_hotspots(out, review, &workspace->arena);
    fixes_rank(out, review, request.most_fixes, &workspace->arena);
    workspace_end_stage(workspace, "advice");
    return true;
}
