/* Starts the process of one step, with nothing but what the plan grants it. */
#pragma once

#include "runner/warden/counters.h"

typedef struct {
    pid_t id;
    int streams[3]; /* the other ends of its standard input, output and error; they never block */
    int replies;    /* likewise of CHANNEL_OUT, or -1; with it, the first stream leads to CHANNEL_IN */
} Program;

Program program_start(const Plan *plan, StepKind step, const Counters *counters, Arena *arena);
