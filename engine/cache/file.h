/* One SQLite file of the cache. Whatever is wrong with it, it only finds and stores less. Use it from one
 * thread at a time. */
#pragma once

#include "base/array.h"
#include "base/hash.h"
#include "base/map.h"

typedef struct CacheFile CacheFile;

typedef struct {
    uint64_t key, checksum;
    Str bytes;
} CacheRow;

typedef Array(CacheRow) CacheRowList;

/* Belongs to `arena`; end with cache_file_close. One that is not `is_writable` is never changed. */
CacheFile *cache_file_open(const char *folder, bool is_writable, Arena *arena);
/* Whether it opened, and had no row then. This alone may be asked while another thread uses the file. */
bool cache_file_began_empty(const CacheFile *file);
/* Fills in the row with `row->key`. Its bytes belong to `arena`, and are aligned to 8. */
bool cache_file_find(CacheRow *row, CacheFile *file, Arena *arena);
/* Stores the rows. Past `limit` bytes it drops the oldest whose keys are not in `spared`. */
bool cache_file_store(CacheFile *file, CacheRowList rows, size_t limit, const Map *spared);
void cache_file_close(CacheFile *file);
