/* How query rules fare against their own examples. */
#pragma once

#include "model/query.h"

typedef struct {
    const char *language;
    const char *example; /* NULL if the problem is not with one */
    const char *problem;
    JsonPlace place;
} ExampleFailure;

typedef struct {
    const char *id;
    size_t examples; /* each counts once for each language that it is tried in */
    Array(ExampleFailure) failures;
} RuleTest;

typedef Array(RuleTest) RuleTestList;
