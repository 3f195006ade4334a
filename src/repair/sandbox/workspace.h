/* The throwaway folder of one run, and the view of the project that is built in it. */
#pragma once

#include "repair/diagnose/locate.h"
#include "repair/sandbox/credentials.h"
#include "runner/job.h"

#define WORKSPACE_HOME WORK_FOLDER "/home"

typedef struct {
    const char *folder;  /* NULL until it is made */
    const char *written; /* holds what the run writes to the project */
    struct timespec ready;
} Workspace;

typedef struct {
    bool copies;
    HiddenFileList hidden;
} View;

/* Makes the folder, and has the job see the tree at its own path, with its edits and without what is
 * `hidden`. That is an overlay, or with `view.copies` a copy, which takes longer and works everywhere. Call
 * workspace_close whether this succeeds or not. */
bool workspace_open(Workspace *out, Job *job, const SourceTree *tree, View view, Arena *arena, Error *err);
void workspace_close(Workspace *workspace);
