/* What the searches across files keep from one run on a project for the next. Whatever its age, it changes
 * only the time taken. */
#pragma once

#include "review/across.h"
#include "review/cache.h"

typedef struct {
    Hash128 key;
    CloneLeads leads;
    Map likenesses; /* only to be read */
} StoredRecall;

/* What the cache holds for the project at `top`, or nothing. It lasts as long as the cache and `arena`. */
StoredRecall recall_load(Cache *cache, const char *top, Arena *arena);
/* Points `stored` into `bytes`, which are aligned to 8. It stays as it is if they are no recall. */
void recall_unpack(StoredRecall *stored, Str bytes);
/* Stores what was learnt in its place, once that is worth the write. `arena` must outlast the cache. */
void recall_renew(const StoredRecall *stored, const Recall *recall, Cache *cache, Arena *arena);
