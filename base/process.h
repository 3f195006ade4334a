/* Runs another program, without a shell. */
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "base/array.h"
#include "base/error.h"
#include "base/str.h"

typedef struct {
    StringList arguments;   /* the first is looked up in PATH */
    StringList environment; /* "NAME=value" to set, or "NAME" to remove, on top of this process's own */
    /* If set, it is called with `context` in place of the program, which `arguments` then only names. It runs
     * in a process that borrows this one's memory and ends by _exit. Before that it starts a sibling, whose
     * id it stores in `*successor`, to be the process. Only for a caller that has never had a second thread.
     */
    void (*founder)(void *context, pid_t *successor);
    void *context;
} Command;

typedef struct {
    pid_t id;
    int input;    /* writes to its standard input; a dead reader gives EPIPE, not a signal */
    FILE *output; /* reads its standard output */
    int errors;   /* an unnamed file that collects its standard error */
} Process;

typedef struct {
    int status; /* the exit code, or -1 after a signal */
    Str output, errors;
} ProcessResult;

/* Every started process needs process_finish. */
bool process_start(Process *out, const Command *command, Arena *arena, Error *err);
bool process_send(const Process *process, Str bytes);
/* Closes its input, reads what is left of its output into `arena`, and waits for it. */
ProcessResult process_finish(Process *process, Arena *arena);
/* Runs a program to its end. Fails unless it exits with 0, with what it wrote to standard error. */
bool process_run(StringList arguments, Arena *arena, Error *err);
