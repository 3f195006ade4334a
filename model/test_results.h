/* What became of each test in one run. */
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "base/str.h"

typedef enum {
    TEST_ABSENT,
    TEST_PASSED,
    TEST_FAILED,
    TEST_SKIPPED,    /* or failed as it was marked to */
    TEST_UNFINISHED, /* it started, and the output ends there */
    TEST_UNLOADABLE, /* not a test, but a file or a package whose tests could not be built or loaded */
} TestOutcome;

typedef struct {
    const char *name; /* unique in the run: a repeated name gets a number */
    TestOutcome outcome;
    bool is_setup_error; /* it failed before or after its own code ran */
} TestRecord;

/* Start with test_results_start. All belongs to that arena. */
typedef struct {
    Array(TestRecord) tests;
    size_t unnamed;     /* tests that passed, of which a terse tool gave only the number */
    const char *format; /* the first that was recognised, or NULL */
    bool is_coarse;     /* some tests are known only by their number, or by their package */
    bool is_miscounted; /* the failures that were read are not as many as the tool says */
    Map positions, repeats;
} TestResults;

TestResults test_results_start(Arena *arena);
/* Adds a test and returns its index. */
size_t test_results_add(TestResults *results, Str name, TestOutcome outcome);
/* NULL if there is none of that name. */
const TestRecord *test_results_record(const TestResults *results, const char *name);
TestOutcome test_results_find(const TestResults *results, const char *name);
/* How many tests have that outcome, the unnamed ones included. */
size_t test_results_count(const TestResults *results, TestOutcome outcome);
