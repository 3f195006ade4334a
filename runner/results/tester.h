/* A way to run the project's test command on some version of its files. */
#pragma once

#include "model/verification.h"
#include "runner/patch/version.h"
#include "sources/snapshot.h"

/* Each member may be left out. */
typedef struct {
    StringList only;    /* where the test tool can be told so, no other tests run */
    StringList watched; /* edited files, of which `unread` then lists those that the run never read */
    double seconds;     /* a time limit below the usual one */
    bool stops_at_failure;
    bool wants_coverage;
    bool is_warm; /* it starts with what the last such run wrote, whose edits were of the same files */
} RunOptions;

typedef struct {
    const Snapshot *disk;
    EditList edits;
    RunOptions options;
} TestJob;

typedef struct {
    /* Runs it on the files of the disk, with the `after` of each edit in its place and newer than all else.
     * The disk is not changed. The result belongs to `arena`. Fails if there is no sandbox. */
    bool (*run)(void *context, TestRun *out, TestJob job, Arena *arena, Error *err);
    /* Removes what warm runs wrote. */
    void (*cool)(void *context);
    void *context;
    StringList command;
} Tester;
