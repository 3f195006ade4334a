/* Runs a job. Any number of sandboxes may run at once, on any threads; one is used by one thread at a
 * time. None outlives this process. All memory, the result's too, belongs to the arena given. */
#pragma once

#include "runner/job/result.h"

/* Where a run's streams come from and go to. Either function may be NULL. */
typedef struct {
    int input; /* read as the program asks for it, and left open; -1 for no input */
    /* Gets the output as it comes, which is then not kept in the result. `stream` is 1, 2 or
     * CHANNEL_OUT. */
    void (*output)(void *context, StepKind step, int stream, Str bytes);
    void (*sample)(void *context, StepKind step, Usage usage);
    void *context;
    bool keeps_timeline;
} RunObserver;

typedef struct Sandbox Sandbox;

/* Returns once the sandbox stands or has failed; a failure shows in the result. `job` must last until
 * sandbox_finish, which must be called. The limits hold whether or not the caller attends to the run. */
Sandbox *sandbox_start(const Job *job, RunObserver observer, Arena *arena);
/* Passes on what has come, waiting at most `seconds`, or until a signal. False once the run is over. */
bool sandbox_advance(Sandbox *sandbox, double seconds);
/* For a job with a channel. Each takes effect as the sandbox is advanced, in the order of the calls. */
void sandbox_send(Sandbox *sandbox, Str bytes);
/* SIGINT, to the program and the children in its group. */
void sandbox_interrupt(Sandbox *sandbox);
/* Output and CPU time count afresh. None can be raised above the job's, and those on files stay. */
void sandbox_renew_limits(Sandbox *sandbox, const Limits *limits);
/* The controls that the running sandbox enforces, and its back end. */
const RunResult *sandbox_so_far(const Sandbox *sandbox);
/* Has the program killed. What it had written is still passed on. */
void sandbox_stop(Sandbox *sandbox);
/* Waits for the end. No process, mount, container, cgroup or descriptor is left. */
RunResult sandbox_finish(Sandbox *sandbox);

/* All of those, without input. */
RunResult sandbox_run(const Job *job, Arena *arena);
