/* From the names that test tools print to the tests in the source, and from one run's names to another's. */
#pragma once

#include "analyzers/testing/diff.h"
#include "model/verification.h"

/* A zeroed one knows no test. */
typedef struct {
    const TestDiff *diff;
    Map by_name, by_old_name;
} TestIndex;

/* It belongs to `arena`. */
TestIndex test_index_of(const TestDiff *diff, Arena *arena);
/* NULL unless the name is that of a test in a changed file. */
const TestVersion *test_index_find(const TestIndex *index, const char *name);
/* Whether a tool's name for a test may stand for the one of that name in the source. */
bool test_name_means(const char *printed, const char *written);
/* `seen`, in which a test that was renamed, moved or given another id has the name that it has in
 * `reference`. In `arena`. */
const Observation *observation_aliased(const Observation *seen, const Observation *reference,
                                       const TestIndex *index, Arena *arena);
