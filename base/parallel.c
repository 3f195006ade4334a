#include "base/parallel.h"

#include <locale.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"

enum { STACK_SIZE = 8 * 1024 * 1024 };

typedef struct {
    ParallelTask *task;
    void *context;
    size_t count;
    atomic_size_t next;
    locale_t locale; /* the caller's, which a thread does not inherit */
} Queue;

typedef struct {
    Queue *queue;
    size_t number;
    pthread_t thread;
} Worker;

static void *work(void *argument) {
    const Worker *worker = argument;
    Queue *queue = worker->queue;
    uselocale(queue->locale);
    for (size_t index = queue->next++; index < queue->count; index = queue->next++)
        queue->task(queue->context, worker->number, index);
    return NULL;
}

void parallel_for(size_t count, size_t jobs, ParallelTask *task, void *context) {
    Queue queue = {task, context, count, 0, uselocale((locale_t)0)};
    jobs = max_size(min_size(jobs, count), 1);
    Worker *workers = memory_zeroed(jobs, sizeof(Worker));
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    size_t started = 1;
    for (; started < jobs; started++) {
        workers[started] = (Worker){.queue = &queue, .number = started};
        if (pthread_create(&workers[started].thread, &attributes, work, &workers[started]) != 0)
            break;
    }
    pthread_attr_destroy(&attributes);
    workers[0].queue = &queue;
    work(&workers[0]);
    for (size_t i = 1; i < started; i++)
        pthread_join(workers[i].thread, NULL);
    free(workers);
}
