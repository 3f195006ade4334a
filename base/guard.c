#include "base/guard.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/system.h"

#define TIMER_SIGNAL (SIGRTMIN + 6)

enum { NANOSECONDS = 1000000000 };

typedef struct GuardedBlock {
    _Alignas(max_align_t) struct GuardedBlock *next;
    struct GuardedBlock **link; /* what points to this one */
    size_t size;
} GuardedBlock;

/* A signal handler takes no context. */
static _Thread_local struct {
    sigjmp_buf exit;
    GuardedMemory *memory;
    volatile sig_atomic_t may_cut, is_late;
} guard;

static void cut(GuardOutcome outcome) {
    guard.may_cut = 0;
    siglongjmp(guard.exit, (int)outcome);
}

static void on_timer(int signal_number) {
    (void)signal_number;
    guard.is_late = 1;
    if (guard.may_cut)
        cut(GUARD_OUT_OF_TIME);
}

static void allow_cut(int may_cut) {
    atomic_signal_fence(memory_order_seq_cst);
    guard.may_cut = may_cut;
    atomic_signal_fence(memory_order_seq_cst);
    if (may_cut && guard.is_late)
        cut(GUARD_OUT_OF_TIME);
}

static void install(void) {
    sigaction(TIMER_SIGNAL, &(struct sigaction){.sa_handler = on_timer, .sa_flags = SA_RESTART}, NULL);
}

static GuardOutcome attempt(void (*work)(void *context), void *context) {
    switch (sigsetjmp(guard.exit, 0)) {
    case 0:
        allow_cut(1);
        work(context);
        allow_cut(0);
        return GUARD_FINISHED;
    case GUARD_OUT_OF_TIME:
        return GUARD_OUT_OF_TIME;
    default:
        return GUARD_OUT_OF_MEMORY;
    }
}

GuardOutcome guard_run(GuardedMemory *memory, double seconds, void (*work)(void *context), void *context) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    long long nanoseconds = seconds > 0 ? (long long)(seconds * NANOSECONDS) + 1 : 1;
    sigset_t own, before;
    pthread_once(&once, install);
    guard.memory = memory;
    guard.is_late = 0;
    sigemptyset(&own);
    sigaddset(&own, TIMER_SIGNAL);
    pthread_sigmask(SIG_UNBLOCK, &own, &before);
    SystemTimer *timer = system_timer_start(
        TIMER_SIGNAL, (struct timespec){nanoseconds / NANOSECONDS, nanoseconds % NANOSECONDS});
    GuardOutcome outcome = timer ? attempt(work, context) : GUARD_NO_TIMER;
    if (timer)
        system_timer_stop(timer);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return outcome;
}

static void unlink_block(GuardedBlock *block) {
    *block->link = block->next;
    if (block->next)
        block->next->link = block->link;
    guard.memory->size -= block->size;
}

static void link_block(GuardedBlock *block, size_t size) {
    GuardedMemory *memory = guard.memory;
    *block = (GuardedBlock){memory->blocks, &memory->blocks, size};
    if (block->next)
        block->next->link = &block->next;
    memory->blocks = block;
    memory->size += size;
}

void *guard_resize(void *block, size_t size) {
    const size_t limit = (size_t)GUARD_MEMORY_LIMIT_MB * MEGABYTE;
    GuardedBlock *header = block ? (GuardedBlock *)block - 1 : NULL;
    if (size > limit || guard.memory->size + size > limit + (header ? header->size : 0))
        cut(GUARD_OUT_OF_MEMORY);
    allow_cut(0);
    if (header)
        unlink_block(header);
    if (size) {
        header = memory_resize(header, sizeof *header + size);
        link_block(header, sizeof *header + size);
    } else {
        free(header);
    }
    allow_cut(1);
    return size ? header + 1 : NULL;
}

void guarded_memory_free(GuardedMemory *memory) {
    for (GuardedBlock *block = memory->blocks, *next = NULL; block; block = next) {
        next = block->next;
        free(block);
    }
    *memory = (GuardedMemory){0};
}

const char *guard_outcome_text(GuardOutcome outcome) {
    static const char *const texts[] = {[GUARD_OUT_OF_TIME] = "takes too long",
                                        [GUARD_OUT_OF_MEMORY] = "needs too much memory",
                                        [GUARD_NO_TIMER] = "cannot be timed, as the system gives no timer"};
    return texts[outcome];
}
