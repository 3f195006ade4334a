/* Finds the failures in a log, line by line and in constant memory. */
#pragma once

#include "model/diagnosis.h"
#include "runner/diagnose/locate.h"

typedef struct Diagnoser Diagnoser;

/* Every diagnoser needs diagnoser_finish. */
Diagnoser *diagnoser_start(void);
/* A LineHandler, whose context is the diagnoser. */
void diagnoser_take(void *context, Str line);
/* Frees the diagnoser, and gives what it found, placed in `tree`; nothing if that is NULL. The result
 * belongs to `arena`. */
Diagnoses diagnoser_finish(Diagnoser *diagnoser, SourceTree *tree, Arena *arena);
/* Adds a cause that the output cannot show: a limit that was hit, or a signal. */
void diagnoses_add(Diagnoses *diagnoses, const char *kind, const char *message, Arena *arena);
