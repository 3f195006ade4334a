#pragma once

#include <stddef.h>

typedef void ParallelTask(void *context, size_t worker, size_t index);

/* Calls `task` for each index below `count`, in rising order of start, and waits for all. Each
 * `worker` number is below `jobs` and belongs to one thread; 0 is the caller's. If threads cannot
 * be started, fewer do the work. */
void parallel_for(size_t count, size_t jobs, ParallelTask *task, void *context);
