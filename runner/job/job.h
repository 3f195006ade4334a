/* What to run, and what it may see. Plain data: all that a job points to belongs to its maker. */
#pragma once

#include <sys/types.h>

#include "base/array.h"
#include "runner/job/limits.h"

#define WORK_FOLDER "/box"
#define COMMAND_IMAGE "docker.io/library/debian:stable-slim"
#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin:/usr/local/sbin:/usr/sbin:/sbin"

enum { CHANNEL_IN = 3, CHANNEL_OUT = 4, CHANNEL_REPLY_LIMIT = 1 << 20 };

typedef enum { BACKEND_NATIVE, BACKEND_CONTAINER, BACKEND_NONE, BACKEND_FIRST_THAT_WORKS } Backend;

/* The compiler, if there is one, runs first, in the same sandbox. */
typedef enum { STEP_COMPILE, STEP_RUN, STEP_COUNT } StepKind;

typedef struct {
    StringList arguments; /* the first is looked up in the sandbox's PATH */
    Limits limits;
} Step;

typedef enum {
    MOUNT_VIEW,      /* read-only; readable if its owner can read it; its sockets lead nowhere */
    MOUNT_SYSTEM,    /* read-only, as it is */
    MOUNT_WRITABLE,  /* changes reach the host */
    MOUNT_THROWAWAY, /* a view whose changes go to a layer; see layer.h. For the native back end only. */
} MountKind;

typedef struct {
    MountKind kind;
    const char *source, *target; /* absolute, on the host and in the sandbox */
} Mount;

typedef Array(Mount) MountList;

typedef struct {
    const char *path; /* from the work folder */
    Str content;      /* a NULL `data` in a result means that there was no such regular file */
} JobFile;

typedef Array(JobFile) JobFileList;

typedef struct {
    uid_t user;
    gid_t group;
} Account;

typedef struct {
    Step steps[STEP_COUNT];
    StringList environment; /* "NAME=value", on top of a short fixed list */
    JobFileList files;      /* written before the first step */
    StringList collected;   /* files to read back after the last, from below the starting folder */
    MountList mounts;
    /* Programs of the host that the steps need. The native back end mounts what they are installed in. */
    StringList tools;
    const char *package; /* what to install if one of the tools is missing; with NULL they are optional */

    const char *kept_folder;    /* a folder of the host to be the work folder; NULL for an empty one */
    const char *start_folder;   /* in the sandbox; NULL for the work folder */
    const char *scratch_folder; /* as the program sees it; set by job_start */
    bool has_network;
    bool merges_output; /* standard error goes to standard output, which keeps their order */
    /* The program has no standard input. It reads what is sent to it from CHANNEL_IN, and replies on
     * CHANNEL_OUT, so that what it prints or reads cannot be taken for either. */
    bool has_channel;
    /* Permits memfd_create and System V IPC even where no cgroup counts what they hold. */
    bool allows_unmetered_memory;
    bool is_served; /* a request may have lowered its limits, which the advice on passing one must say */

    Backend backend;
    bool is_strict;    /* run nothing unless every control is enforced */
    const char *image; /* for the container back end */
    Account identity;  /* outside the sandbox */
} Job;

extern const char *const backend_names[BACKEND_FIRST_THAT_WORKS];

/* A job with the default limits and identity, and nothing to run yet. */
Job job_start(Backend backend, Arena *arena);
/* Shows the host's `path` read-only at the same place. Fails if it is absent or cannot be shown. */
bool job_add_mount(Job *job, const char *path, Arena *arena, Error *err);
/* Fails unless `assignment` is "NAME=value". */
bool job_add_variable(Job *job, const char *assignment, Arena *arena, Error *err);
/* Reads "UID:GID". Fails for root, and for another user's ids unless this process is root. */
bool job_set_identity(Job *job, const char *text, Error *err);
/* Runs a command. Call it after the mounts and the kept folder are set. */
void job_set_command(Job *job, StringList arguments, Arena *arena);
