/* What the searches across files keep from one run on a project for the next. A stale entry can slow a run,
 * but cannot change its result. */
#pragma once

#include "analyzers/clones/clones.h"
#include "analyzers/similar/similar.h"
#include "engine/cache/cache.h"

/* What the searches take from earlier ones and leave for later ones. Zeroed, it is nothing. */
typedef struct {
    CloneHints clones;
    SimilarHints similar;
} SearchHints;

typedef struct {
    Hash128 key;
    CloneLeads leads;
    Map likenesses; /* only to be read */
} StoredHints;

/* What the cache holds for the project at `top`, or nothing. It lasts as long as the cache and `arena`. */
StoredHints search_hints_load(Cache *cache, const char *top, Arena *arena);
/* Points `stored` into `bytes`, which are aligned to 8. It stays as it is if they are no search hints. */
void search_hints_unpack(StoredHints *stored, Str bytes);
/* Stores what was learnt in its place, once that is worth the write. `arena` must outlast the cache. */
void search_hints_store(const StoredHints *stored, const SearchHints *hints, Cache *cache, Arena *arena);
