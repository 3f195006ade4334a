/* Tells that nothing has changed without listing a folder, reading a file or opening Git: the list
 * holds a stamp of each file and folder that a refresh of the index depended on. */
#pragma once

#include <time.h>

#include "base/buffer.h"
#include "sources/snapshot.h"

/* Of what may still change without a new time stamp. It equals no other, not even itself. */
enum { STAMP_RACY = 0 };

typedef struct {
    int top;        /* the folder that paths start from */
    time_t started; /* before anything was listed or read */
    Buffer list;
    bool is_racy;
} Watcher;

/* End with watcher_close. The list belongs to `arena`. */
Watcher watcher_open(const char *top, Arena *arena);
void watcher_close(Watcher *watcher);
/* Adds the path, which need not exist, and returns a hash of its identity, size and times. */
uint64_t watcher_add(Watcher *watcher, const char *path);
/* Adds all that decided which files the snapshot lists. */
void watcher_add_listing(Watcher *watcher, const Snapshot *snapshot);
/* Empty, which is never current, if a stamp is racy. */
Str watcher_list(Watcher *watcher);
bool watchlist_is_current(Str list, const char *top, size_t jobs);
