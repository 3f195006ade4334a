/* All that is read from a test command's output as it comes. */
#pragma once

#include "runner/diagnose/diagnoser.h"
#include "runner/job/result.h"
#include "runner/log/lines.h"
#include "runner/results/results.h"
#include "runner/results/tester.h"

enum { TAIL_LINES = 40, TAIL_WIDTH = 300 };

/* It must not be moved. */
typedef struct {
    TestRun *run;
    LineReader lines;
    ResultReader *results;
    Diagnoser *diagnoser;
    char tail[TAIL_LINES][TAIL_WIDTH + 1];
    size_t line_count;
    StringList withheld; /* this process's variables that the run lacks, and has not named yet */
    bool has_counted_failures;
    bool has_crossed_devices; /* it says that a rename failed as it does only in an overlay */
    Arena *arena;
} Transcript;

/* Every transcript needs transcript_finish. All that it puts in `run` belongs to `arena`. `passed` has the
 * run's "NAME=value". */
void transcript_start(Transcript *transcript, TestRun *run, StringList passed, Arena *arena);
/* For a RunObserver. */
void transcript_take(void *transcript, StepKind step, int stream, Str bytes);
void transcript_finish(Transcript *transcript, const RunResult *result, SourceTree *tree);
/* Adds the limit or the signal that ended the run, if one did and the output does not say more. */
void diagnoses_add_ending(Diagnoses *diagnoses, const RunResult *result, Arena *arena);
