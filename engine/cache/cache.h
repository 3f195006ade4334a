/* Bytes by key: in memory for this run, and in SQLite for later ones. The database is disposable.
 * Missing, locked, read-only, full or damaged, it changes the time taken and nothing else, so no
 * function here fails. cache_get and cache_put are thread-safe. */
#pragma once

#include "base/array.h"
#include "base/hash.h"

typedef struct Cache Cache;

/* All of `folders` are read, and the first is written to; with none, nothing is kept between runs. For
 * `keeps_bundle`, see cache_bundle.h. The cache belongs to `arena`; end with cache_close. */
Cache *cache_open(StringList folders, bool keeps_bundle, Arena *arena);
/* Opens its files on a thread of its own, which fills the time in which Git is opened. */
void cache_start_opening(Cache *cache);
/* False if there is no such entry. The bytes are aligned to 8, must not be changed, and last as long as both
 * the cache and the arena that they were first read or put in. */
bool cache_get(Str *out, Cache *cache, Hash128 key, Arena *arena);
/* `bytes` must last until cache_close. Only what `is_lasting` is stored, and replaces an earlier entry. */
void cache_put(Cache *cache, Hash128 key, Str bytes, bool is_lasting);
/* Has what this run has used so far become the bundle, if the present one lacks much of it. None of those
 * entries may ever be replaced by other bytes. No other thread may be using the cache. */
void cache_plan_bundle(Cache *cache);
/* Stores what was put, and drops the oldest entries beyond the size limit. False if it could not. */
bool cache_store(Cache *cache);
/* Begins that on a thread of its own. */
void cache_start_storing(Cache *cache);
/* Stores too. Accepts NULL. */
void cache_close(Cache *cache);
