/* The messages between assay and the warden, over one stream of bytes in each direction: that is all
 * that a container engine passes on. Both ends come from the same build, so structs travel as they are. */
#pragma once

#include "base/buffer.h"
#include "runner/job/result.h"

typedef enum {
    /* To the warden. The plan comes first, and ends with WIRE_GO. Closing the stream stops the run. */
    WIRE_SETTINGS = 0x61737901, /* PlanSettings */
    WIRE_LIST,                  /* tag: a PlanList; one more of its strings */
    WIRE_MOUNT,                 /* tag: the MountKind; source and target */
    WIRE_GO,
    WIRE_INPUT, /* one for each WIRE_WANTS_INPUT; empty at the end of the input */
    WIRE_INTERRUPT,
    WIRE_LIMITS, /* Limits; output and CPU time count afresh */

    WIRE_FILE, /* both ways; tag: whether it exists; path and content */

    /* From the warden. */
    WIRE_READY,   /* tag: the ControlSet that is enforced */
    WIRE_STARTED, /* tag: the StepKind */
    WIRE_WANTS_INPUT,
    WIRE_OUTPUT, /* tag: the descriptor: 1, 2 or CHANNEL_OUT */
    WIRE_SAMPLE, /* Usage */
    WIRE_ENDED,  /* Ending */
    WIRE_DONE,
} WireType;

typedef enum {
    LIST_ARGUMENTS,                             /* one for each step */
    LIST_CGROUPS = LIST_ARGUMENTS + STEP_COUNT, /* one for each step: the folders of its cgroup */
    LIST_ENVIRONMENT = LIST_CGROUPS + STEP_COUNT,
    LIST_COLLECTED,
    LIST_FOLDERS, /* by PlanFolder */
    LIST_COUNT
} PlanList;

typedef enum { FOLDER_WORK, FOLDER_SCRATCH, FOLDER_START } PlanFolder;

typedef struct {
    Limits limits[STEP_COUNT];
    Backend backend;
    Account identity;
    ControlSet required;
    bool has_network, has_channel, keeps_work, merges_output, allows_unmetered_memory;
} PlanSettings;

/* A job as one back end is to run it. */
typedef struct {
    PlanSettings settings;
    StringList lists[LIST_COUNT];
    MountList mounts;
    JobFileList files;
} Plan;

typedef struct {
    WireType type;
    uint32_t tag;
    Str body;
} Message;

/* Bytes that are added at one end and taken from the other. */
typedef struct {
    Buffer bytes;
    size_t taken;
} Queue;

enum { WIRE_CHUNK = 64 * 1024 };

Str queue_pending(const Queue *queue);
/* One read from `descriptor`, with its result. Ends the life of the messages taken so far. */
ssize_t queue_fill(Queue *queue, int descriptor);

void wire_put(Queue *queue, WireType type, uint32_t tag, Str body);
/* A body of two parts. The first holds no NUL. */
void wire_put_pair(Queue *queue, WireType type, uint32_t tag, const char *first, Str second);
/* False until a whole message has come. The body points into the queue. */
bool wire_take(Message *out, Queue *queue);
/* Copies the body to a struct. False if that has another size. */
bool wire_read_struct(void *out, size_t size, const Message *message);
/* A WIRE_FILE, copied to `arena`. */
JobFile wire_read_file(const Message *message, Arena *arena);

void plan_put(Queue *queue, const Plan *plan);
/* Adds one message to the plan, in `arena`. False if it is not part of a plan. */
bool plan_add(Plan *plan, const Message *message, Arena *arena);
/* The most of `limit` that the steps allow at any time, with room for the warden itself. */
double plan_ceiling(const Plan *plan, Limit limit);

#define WIRE_STRUCT(value) ((Str){(const char *)&(value), sizeof(value)})
