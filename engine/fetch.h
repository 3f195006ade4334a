/* The facts of a snapshot's entry: from the cache if it has them, else by measuring its bytes. */
#pragma once

#include "engine/cache/cache.h"
#include "engine/measure.h"
#include "sources/snapshot.h"

typedef struct {
    WorkerMemory memory;
    Arena results; /* lasts as long as the workspace, since the cache points into it */
    Arena *review; /* lasts as long as the review that is being made */
} Worker;

typedef struct {
    const Snapshot *snapshot;
    const SnapshotEntry *entry;
    ReadOptions read_options;
    const Matchers *matchers;
} FetchRequest;

typedef struct {
    const Facts *facts; /* in the worker's `review` */
    uint64_t content;
    const Facts *found; /* as in ReviewFile */
} Fetched;

/* Thread-safe, with one worker for each thread. A file past a limit gives facts with a `problem`.
 * Fails only if the bytes cannot be read; the error is the cause. */
bool fetch_facts(Fetched *out, FetchRequest request, Cache *cache, Worker *worker, Error *err);
/* Reads only the start of a file that has no extension, to see whether it is source code. */
bool fetch_is_script(FetchRequest request, Arena *scratch);
