/* The throwaway folder of one run, and the view of the project that is built in it. */
#pragma once

#include "runner/diagnose/locate.h"
#include "runner/job/job.h"
#include "runner/suite/credentials.h"

#define RUN_FOLDER_HOME WORK_FOLDER "/home"

typedef struct {
    const char *folder;  /* NULL until it is made */
    const char *written; /* holds what the run writes to the project */
    EditList edits;      /* as they were last put there */
    struct timespec ready;
} RunFolder;

typedef struct {
    bool copies;
    HiddenFileList hidden;
    StringList watched; /* edits that must be written, even if the disk has them */
} View;

/* Makes the folder, and has the job see the tree at its own path, with its edits and without what is
 * `hidden`. That is an overlay, or with `view.copies` a copy, which takes longer and works everywhere. Call
 * run_folder_close whether this succeeds or not. `out` starts zeroed, or is one that is still open, whose
 * files then stay. */
bool run_folder_open(RunFolder *out, Job *job, const SourceTree *tree, View view, Arena *arena, Error *err);
void run_folder_close(RunFolder *run_folder);
