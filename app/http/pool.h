/* Worker threads, and a bounded queue before them. All functions are thread-safe. */
#pragma once

#include "app/http/exchange.h"

typedef struct Task {
    void (*work)(struct Task *task); /* the pool does not touch the task again once this is called */
    uint64_t
        lane; /* tasks of one lane, unless it is 0, take turns without holding a worker while they wait */
    struct Task *next;
} Task;

typedef struct {
    size_t workers, running, waiting, most_waiting;
} PoolLoad;

/* NULL if its threads cannot be started. End with pool_close. */
Pool *pool_open(size_t workers, Error *err);
/* Finishes all tasks first. Accepts NULL. */
void pool_close(Pool *pool);
/* Stays true until the next pool_add. */
bool pool_has_room(Pool *pool);
void pool_add(Pool *pool, Task *task);
PoolLoad pool_load(Pool *pool);
