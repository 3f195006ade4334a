#include "engine/history/coupling.h"

/* A larger commit is a sweep, which ties nothing together. */
enum { MOST_FILES = 20, LEAST_COMMITS = 5 };

static const double least_share = 0.5;

void couplings_count(Couplings *couplings, IndexList files) {
    for (size_t i = 0; files.count <= MOST_FILES && i < files.count; i++) {
        for (size_t j = 0; j < i; j++) {
            Couple pair = {{(uint32_t)min_size(files.items[i], files.items[j]),
                            (uint32_t)max_size(files.items[i], files.items[j])}};
            size_t position = map_index(&couplings->positions, (uint64_t)pair.files[0] << 32 | pair.files[1],
                                        couplings->pairs.count);
            if (position == couplings->pairs.count)
                array_push(couplings->positions.arena, couplings->pairs, pair);
            couplings->pairs.items[position].commits++;
        }
    }
}

static bool imports(const ImportGraph *graph, uint32_t from, uint32_t to) {
    for (uint32_t edge = graph->first[from]; edge < graph->first[from + 1]; edge++)
        if (graph->edges.items[edge].to == to)
            return true;
    return false;
}

/* An import explains a pair, and so does a test. */
static int compare_couples(const void *left, const void *right) {
    const Couple *a = left, *b = right;
    int order = compare_sizes(a->has_import * 2U + a->has_test, b->has_import * 2U + b->has_test);
    order = order ? order : compare_sizes(b->commits, a->commits);
    order = order ? order : compare_sizes(a->files[0], b->files[0]);
    return order ? order : compare_sizes(a->files[1], b->files[1]);
}

CoupleList couplings_rank(const Couplings *couplings, const Review *review, const Churn *churn,
                          Arena *arena) {
    CoupleList kept = {0};
    for (size_t i = 0; i < couplings->pairs.count; i++) {
        Couple pair = couplings->pairs.items[i];
        const uint32_t *ends = pair.files;
        const ReviewFile *a = &review->files.items[ends[0]], *b = &review->files.items[ends[1]];
        pair.share = pair.commits / (double)max_size(churn[ends[0]].commits, churn[ends[1]].commits);
        if (pair.commits < LEAST_COMMITS || pair.share < least_share || !(a->is_reported || b->is_reported))
            continue;
        pair.has_import =
            imports(&review->graph, ends[0], ends[1]) || imports(&review->graph, ends[1], ends[0]);
        pair.has_test = a->is_test || b->is_test;
        array_push(arena, kept, pair);
    }
    array_sort(kept, compare_couples);
    return kept;
}
