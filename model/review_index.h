/* A review's files by their paths from the top of the project. */
#pragma once

#include "base/hash.h"
#include "base/map.h"
#include "model/review.h"

static inline void review_index_add(Map *index, const Review *review, size_t file) {
    *map_at(index, hash_str(str_of(review->files.items[file].project_path))) = (uint32_t)file + 1;
}

static inline Map review_index(const Review *review, Arena *arena) {
    Map index = {.arena = arena};
    for (size_t i = 0; i < review->files.count; i++)
        review_index_add(&index, review, i);
    return index;
}

/* NO_INDEX if there is no such file, or `path` is NULL. */
static inline uint32_t review_index_find(const Map *index, const char *path) {
    return path ? map_get(index, hash_str(str_of(path))) - 1 : NO_INDEX;
}
