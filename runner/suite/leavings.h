/* What a run leaves in its view of the project: reports, and the marks of having read a file. */
#pragma once

#include "runner/results/tester.h"
#include "runner/suite/run_folder.h"

/* Call it before the run. False if the file system would not show what is read. */
bool reads_watch(const RunFolder *run_folder, StringList paths, Arena *arena);
/* Fills `unread` and `coverage`, and the results if the output had none. All belongs to `arena`. */
void leavings_read(TestRun *run, const RunFolder *run_folder, const RunOptions *options, Arena *arena);
