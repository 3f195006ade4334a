/* A flat copy of the cache's entries that a project's runs keep using. It is mapped into memory, which takes
 * a fraction of the time that reading them from SQLite does. It is replaced whole, and never edited. */
#pragma once

#include "engine/cache/file.h"

typedef struct {
    CacheRow row;    /* its bytes are aligned to 8, and may be damaged */
    uint64_t digest; /* their hash as they are now */
} BundledRow;

typedef struct {
    Str bytes;
    Array(BundledRow) rows;
    Map positions;
} Bundle;

/* The bundle in `folder`, or an empty one. It needs `arena` until bundle_close. */
Bundle bundle_open(const char *folder, Arena *arena);
/* The same for bytes that the caller keeps, so it is not to be closed. */
Bundle bundle_of(Str bytes, Arena *arena);
/* NULL if there is none. Thread-safe. */
const BundledRow *bundle_find(const Bundle *bundle, uint64_t key);
void bundle_close(const Bundle *bundle);
/* Replaces the bundle if the rows fit in `limit` bytes, and else removes it. Returns its size. */
size_t bundle_write(const char *folder, CacheRowList rows, size_t limit, Arena *arena);
