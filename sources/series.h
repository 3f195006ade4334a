/* The snapshots of several commits, which share nearly all their entries. Only the first is listed
 * whole; each later one costs its difference from the one before. */
#pragma once

#include "sources/snapshot.h"

/* The snapshots from `begin` up to `end` hold the entry. */
typedef struct {
    const char *path;
    uint32_t entry, begin, end;
} Lifespan;

typedef struct {
    Snapshot
        distinct; /* every entry once; unlike in a real snapshot, paths recur, and the older come first */
    Array(Lifespan) lifespans; /* by path, then by `begin` */
} Series;

/* `commits` are Git's ids. Where only files were named, it holds only those. The series belongs to `arena`,
 * and no two of its entries share the storage of a path. Fails if a tree is missing or damaged. */
bool series_read(Series *out, const Project *project, StringList commits, Arena *arena, Error *err);
