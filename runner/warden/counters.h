/* What the kernel counts for a step's cgroup. The files are opened early, with the caller's rights and
 * view of the file system. */
#pragma once

#include "runner/warden/wire.h"

typedef struct {
    int members[2];          /* to join it by; -1 where there is nothing to join */
    int memory, tasks, time; /* -1 where the count is not kept */
    bool is_own;             /* made for this step, with its exact limits */
    bool holds_limits;
} Counters;

typedef struct {
    double memory_kills, refused_tasks, cpu_seconds;
} Counts;

Counters counters_open(const Plan *plan, StepKind step, Arena *arena);
/* Moves the calling process into the cgroup, if it is the step's own. */
void counters_join(const Counters *counters);
/* Each is 0 where it is not kept. */
Counts counters_read(const Counters *counters);
