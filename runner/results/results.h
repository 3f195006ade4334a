/* Reads the results of tests from what test tools print or write. */
#pragma once

#include "model/test_results.h"

typedef struct ResultReader ResultReader;

/* Fills `results`, which must outlive the reader, from a test command's output. */
ResultReader *result_reader_start(TestResults *results);
void result_reader_take(ResultReader *reader, Str line);
void result_reader_finish(ResultReader *reader);

/* Adds the tests of a JUnit XML report. False, and nothing added, if `bytes` is not a whole one. */
bool test_results_read_junit(TestResults *results, Str bytes);
