/* A way to run the project's test command on some version of its files. */
#pragma once

#include "model/diagnosis.h"
#include "runner/patch/version.h"
#include "runner/verify/verdict.h"
#include "sources/snapshot.h"

typedef struct {
    /* Runs it on the files of `disk`, with the `after` of each edit in its place and newer than all else.
     * The disk is not changed. The result belongs to `arena`. Fails if there is no sandbox. */
    bool (*run)(void *context, TestRun *out, const Snapshot *disk, EditList edits, Arena *arena, Error *err);
    void *context;
    StringList command;
} Tester;
