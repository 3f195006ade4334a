/* A run as it happens: the program's output, and on a terminal a line of its usage. */
#pragma once

#include "runner/sandbox/sandbox.h"

typedef struct {
    bool is_terminal[3]; /* by descriptor */
    bool has_usage, is_mid_line;
    bool has_style;       /* the program has set a colour */
    bool holds_lead_byte; /* which may turn out to start a control code */
    int write_error;      /* an errno value, or 0 */
} RunDisplay;

/* Sets the observer's functions and context. Without `streams`, output is left to the result. */
void run_display_open(RunDisplay *display, RunObserver *observer, bool streams);
/* Leaves a terminal at the start of a plain line. */
void run_display_close(RunDisplay *display);
/* "0.52 s, 0.48 s CPU, 12.5M memory", in `arena`. */
const char *usage_text(Usage usage, Arena *arena);
