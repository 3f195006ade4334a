/* For tools that print their tests as an indented tree of suites. */
#pragma once

#include "runner/results/reader.h"

enum { DEEPEST_SUITE = 16 };

typedef struct {
    const char *titles[DEEPEST_SUITE];
} SuiteStack;

void suite_open(SuiteStack *suites, size_t depth, Str title, Arena *arena);
/* The name after those of the suites above `depth`, in `arena`. */
Str suite_qualify(const SuiteStack *suites, size_t depth, Str name, Arena *arena);
/* Without an ending such as " (12 ms)" or " 12ms". */
Str without_duration(Str name);
