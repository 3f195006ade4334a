/* Reads the results of tests from what test tools print or write. */
#pragma once

#include "model/test_results.h"

typedef struct ResultReader ResultReader;

/* Fills `results`, which must outlive the reader, from a test command's output. */
ResultReader *result_reader_start(TestResults *results);
void result_reader_take(ResultReader *reader, Str line);
/* Whether a test has failed so far. */
bool result_reader_has_failure(const ResultReader *reader);
void result_reader_finish(ResultReader *reader);

/* Adds the tests of a JUnit XML report. False, and nothing added, if `bytes` is not a whole one. */
bool test_results_read_junit(TestResults *results, Str bytes);

/* All that assay knows of a test tool. Any member may be left out. */
typedef struct {
    bool (*read)(ResultReader *reader, Str line); /* true if the line is its own */
    size_t state_size;                            /* of what `reader->state` points to, which starts zeroed */
    const char *programs;                         /* space-separated: those to put on the sandbox's PATH */
    const char *options_variable, *options;       /* the options go before any that the variable holds */
    const char *settings_files;                   /* space-separated patterns: they decide which tests run */
    const char *helper_name, *const *helper;      /* a file that its options load from the work folder */
    /* Further options that run only the tests with those names, in `arena`. NULL if they are not its own. */
    const char *(*select)(StringList names, Arena *arena);
    /* The test command, changed so that the tool names every test. The result belongs to `arena`. */
    StringList (*adapt)(StringList command, Arena *arena);
} TestTool;

/* Generated from the list in runner/meson.build. */
extern const TestTool *const test_tools[];
extern const size_t test_tool_count;
