/* The cache's files: a database in each of its folders, and perhaps a bundle in the first. Nothing is opened
 * before it is needed. Every function is thread-safe, apart from the first and the last. */
#pragma once

#include "engine/cache/file.h"

typedef struct CacheDisk CacheDisk;

typedef enum { ROW_ABSENT, ROW_IN_BUNDLE, ROW_IN_DATABASE } RowPlace;

/* SQLite reads a flipped bit back silently. `salt` is the half of a key that rows do not hold. */
static inline uint64_t row_checksum(uint64_t digest, uint64_t salt) {
    return hash_mix(digest, salt);
}

/* Only the first of `folders` is written to. They must last until cache_disk_close. */
CacheDisk *cache_disk_new(StringList folders, bool keeps_bundle, Arena *arena);
void cache_disk_open(CacheDisk *disk);
/* Whether the database that is written to had no row. Such a one is not searched, so that finding need not
 * wait for storing. */
bool cache_disk_began_empty(CacheDisk *disk);
/* Fills in the row with `row->key`, if it is whole. Its bytes belong to `arena` or to `disk`. */
RowPlace cache_disk_find(CacheRow *row, CacheDisk *disk, uint64_t salt, Arena *arena);
/* In bytes. */
size_t cache_disk_limit(void);
/* As cache_file_store. False too if there is no folder. */
bool cache_disk_store(CacheDisk *disk, CacheRowList rows, const Map *spared);
/* Makes the rows the bundle for later runs, if one is kept. */
void cache_disk_bundle(CacheDisk *disk, CacheRowList rows);
void cache_disk_close(CacheDisk *disk);
