#include "model/earlier.h"

static bool skips_the_same(const Review *review, const Review *earlier) {
    bool is_same = review->skipped.count == earlier->skipped.count;
    for (size_t i = 0; is_same && i < review->skipped.count; i++)
        is_same = strcmp(review->skipped.items[i].project_path, earlier->skipped.items[i].project_path) == 0;
    return is_same;
}

Earlier earlier_match(const Review *review, const Review *earlier, Arena *arena) {
    if (!earlier)
        return (Earlier){0};
    Earlier match = {earlier, arena_new(arena, uint32_t, review->files.count),
                     review->files.count == earlier->files.count && skips_the_same(review, earlier)};
    for (uint32_t i = 0, at = 0; i < review->files.count; i++) {
        const ReviewFile *file = &review->files.items[i];
        int order = -1;
        while (at < earlier->files.count &&
               (order = strcmp(earlier->files.items[at].project_path, file->project_path)) < 0)
            at++;
        /* A file that was taken over has the very same facts. */
        match.sources[i] = order == 0 && earlier->files.items[at].facts == file->facts ? at : NO_INDEX;
        match.has_same_paths &= order == 0;
    }
    return match;
}
