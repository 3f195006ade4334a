#include "app/http/pool.h"

#include <pthread.h>
#include <stdlib.h>

enum { WAITING_PER_WORKER = 16, STACK_SIZE = 8 * 1024 * 1024 };

typedef struct {
    Pool *pool;
    pthread_t thread;
    uint64_t lane; /* of its task */
} PoolThread;

struct Pool {
    pthread_mutex_t lock;
    pthread_cond_t has_news;
    Task *first;
    PoolLoad load;
    bool is_closing;
    PoolThread workers[];
};

static bool is_taken(const Pool *pool, uint64_t lane) {
    for (size_t i = 0; lane && i < pool->load.workers; i++)
        if (pool->workers[i].lane == lane)
            return true;
    return false;
}

static Task *take(Pool *pool) {
    Task **link = &pool->first;
    while (*link && is_taken(pool, (*link)->lane))
        link = &(*link)->next;
    Task *task = *link;
    if (task)
        *link = task->next;
    return task;
}

static void *work(void *argument) {
    PoolThread *worker = argument;
    Pool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    for (Task *task; (task = take(pool)) || !pool->is_closing;) {
        if (!task) {
            pthread_cond_wait(&pool->has_news, &pool->lock);
            continue;
        }
        worker->lane = task->lane;
        pool->load.waiting--;
        pool->load.running++;
        /* This may have been the turn of another lane, while the one that it left is free again. */
        if (pool->first)
            pthread_cond_signal(&pool->has_news);
        pthread_mutex_unlock(&pool->lock);
        task->work(task);
        pthread_mutex_lock(&pool->lock);
        pool->load.running--;
        worker->lane = 0;
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

Pool *pool_open(size_t workers, Error *err) {
    Pool *pool = memory_zeroed(1, sizeof(Pool) + workers * sizeof(PoolThread));
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_news, NULL);
    pool->load.most_waiting = workers * WAITING_PER_WORKER;
    int code = 0;
    pthread_mutex_lock(&pool->lock);
    for (PoolThread *worker = pool->workers; code == 0 && worker < pool->workers + workers; worker++) {
        worker->pool = pool;
        code = pthread_create(&worker->thread, &attributes, work, worker);
        pool->load.workers += code == 0;
    }
    pthread_mutex_unlock(&pool->lock);
    pthread_attr_destroy(&attributes);
    if (code == 0)
        return pool;
    error_set(err, "cannot start %zu workers: %s. Try fewer --workers.", workers, strerror(code));
    pool_close(pool);
    return NULL;
}

void pool_close(Pool *pool) {
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->is_closing = true;
    pthread_cond_broadcast(&pool->has_news);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->load.workers; i++)
        pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->has_news);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

PoolLoad pool_load(Pool *pool) {
    pthread_mutex_lock(&pool->lock);
    PoolLoad load = pool->load;
    pthread_mutex_unlock(&pool->lock);
    return load;
}

bool pool_has_room(Pool *pool) {
    PoolLoad load = pool_load(pool);
    return load.running + load.waiting < load.workers + load.most_waiting;
}

void pool_add(Pool *pool, Task *task) {
    pthread_mutex_lock(&pool->lock);
    Task **link = &pool->first;
    while (*link)
        link = &(*link)->next;
    task->next = NULL;
    *link = task;
    pool->load.waiting++;
    pthread_cond_signal(&pool->has_news);
    pthread_mutex_unlock(&pool->lock);
}
