/* Runs a library's code on untrusted input, within a limit of processor time and one of memory. The work
 * is cut off wherever it stands, by a signal, so it needs no help from the library. In return it must
 * take no lock, call nothing that does, and allocate only through guard_resize. */
#pragma once

#include <stddef.h>

enum { GUARD_MEMORY_LIMIT_MB = 256 };

/* What guarded work has allocated. A zeroed one is empty. */
typedef struct {
    struct GuardedBlock *blocks;
    size_t size;
} GuardedMemory;

typedef enum { GUARD_FINISHED, GUARD_OUT_OF_TIME, GUARD_OUT_OF_MEMORY, GUARD_NO_TIMER } GuardOutcome;

/* Calls `work` on this thread. Not reentrant. After a cut, nothing in `memory` may be used. */
GuardOutcome guard_run(GuardedMemory *memory, double seconds, void (*work)(void *context), void *context);
/* As realloc, and as free for a size of 0. Only inside guard_run. */
void *guard_resize(void *block, size_t size);
void guarded_memory_free(GuardedMemory *memory);
/* What the work did to be cut off, such as "takes too long". Static. */
const char *guard_outcome_text(GuardOutcome outcome);
