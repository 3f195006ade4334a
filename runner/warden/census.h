/* The processes that descend from this one, as /proc shows them. */
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include "base/array.h"

/* Bytes that the kernel cannot simply drop, as it can the pages of a file. */
typedef struct {
    double private_bytes, shared_bytes;
} Footprint;

typedef struct {
    StringList members; /* for each process, the folder in /proc of one living thread */
    double tasks;
    double cpu_seconds;  /* with that of the children that they have reaped */
    Footprint footprint; /* a page that several processes have is counted for each */
} Census;

Census census_take(Arena *arena);
/* Counts each page once, which is slower. */
Footprint census_exact_footprint(const Census *census, Arena *arena);
/* The last process id that was handed out in this namespace. */
double census_last_id(void);
/* Kills every descendant and reaps it. Calls `reaped`, unless it is NULL, for each. */
typedef void Reaped(void *context, pid_t id, int status, const struct rusage *usage);
void census_kill_all(Reaped *reaped, void *context);
