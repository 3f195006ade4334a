/* How a run ended. The same for every back end. */
#pragma once

#include "runner/job/job.h"

typedef enum {
    STATUS_OK,
    STATUS_RUNTIME_ERROR,
    STATUS_COMPILE_ERROR,
    STATUS_TIME_LIMIT,
    STATUS_MEMORY_LIMIT,
    STATUS_PROCESS_LIMIT,
    STATUS_OUTPUT_LIMIT,
    STATUS_FILE_SIZE_LIMIT,
    STATUS_SIGNALED,
    STATUS_SANDBOX_ERROR,
    STATUS_COUNT
} RunStatus;

typedef enum {
    CONTROL_FILESYSTEM,
    CONTROL_NETWORK,
    CONTROL_PID_NAMESPACE,
    CONTROL_NO_PRIVILEGES,
    CONTROL_SECCOMP,
    CONTROL_MOUNT_SOCKETS,
    CONTROL_LIMITS,
    CONTROL_CGROUP,
    CONTROL_COUNT
} Control;

typedef uint32_t ControlSet;
#define CONTROL(name) ((ControlSet)1 << CONTROL_##name)
#define ALL_CONTROLS (CONTROL(COUNT) - 1)

/* Of the whole process tree. */
typedef struct {
    double wall_seconds, cpu_seconds, memory_bytes, processes;
} Usage;

/* How one step ended. */
typedef struct {
    int exit_code, signal; /* one of them counts: the signal, unless it is 0 */
    Limit exceeded;
    Usage usage; /* memory and processes at their peak */
} Ending;

typedef struct {
    RunStatus status;
    const char *message; /* why, as a sentence; NULL if all went well */
    Ending ending;       /* of the program, or of the compiler if that failed */
    Str output, errors, compile_output;
    Str reply; /* on the job's channel */
    JobFileList files;
    Array(Usage) timeline;
    Backend backend;
    ControlSet enforced;
} RunResult;

extern const char *const status_names[STATUS_COUNT], *const control_names[CONTROL_COUNT];

/* Sets the status and the message from how `step` of `job` ended. */
void result_judge(RunResult *result, const Job *job, StepKind step, Arena *arena);
/* The names of `controls`, with commas between them, in `arena`. */
const char *controls_text(ControlSet controls, Arena *arena);
/* The members `enforced` and `missing`. */
void controls_write_json(JsonWriter *json, ControlSet enforced);
/* The result's members, into an object that is open. */
void result_write_json(JsonWriter *json, const RunResult *result);
