/* What the readers of the test tools' formats share. A tool's tests are gathered in a batch, because some
 * tools name the package or count the quiet tests only at its end. */
#pragma once

#include "base/buffer.h"
#include "runner/log/match.h"
#include "runner/results/results.h"

enum { DEEPEST_SUITE = 16 };

struct ResultReader {
    TestResults *results;
    Arena *arena;
    TestResults batch;
    const char *prefix; /* of the names in the batch */
    size_t pending;     /* the position, from 1, of the test whose outcome is to come; 0 for none */
    const char *suites[DEEPEST_SUITE];
    enum { PYTEST_OUTSIDE, PYTEST_RUNNING, PYTEST_DETAILS, PYTEST_SUMMARY } pytest;
    bool is_in_tap, is_in_yaml, is_in_cargo, is_in_cmocka, is_in_recap, is_in_driver;
    size_t unittest_total;
    Buffer xml;
};

/* Each is true if the line is its own. */
bool read_pytest(ResultReader *reader, Str line);
bool read_unittest(ResultReader *reader, Str line);
bool read_go(ResultReader *reader, Str line);
bool read_cargo(ResultReader *reader, Str line);
bool read_cmocka(ResultReader *reader, Str line);
bool read_driver(ResultReader *reader, Str line);
bool read_tap(ResultReader *reader, Str line);
bool read_node_spec(ResultReader *reader, Str line);
bool read_printed_junit(ResultReader *reader, Str line);

/* The space-separated words by which a tool says each outcome. */
typedef struct {
    const char *passed, *failed, *skipped;
} Vocabulary;

/* TEST_ABSENT for any other word. */
TestOutcome outcome_of(Str word, const Vocabulary *words);
/* Notes that the output is in this format. Is true. */
bool reader_recognise(ResultReader *reader, const char *format);
/* Sets the outcome of the batch's test of that name, or adds it. A failure is never taken back. */
void reader_set(ResultReader *reader, Str name, TestOutcome outcome);
/* Gives the pending test its outcome, unless that is TEST_ABSENT. False if nothing changed. */
bool reader_settle(ResultReader *reader, TestOutcome outcome);
/* For a tool that ran to its end and names its failures twice: any other outcome that is missing was lost in
 * what the test printed. */
void reader_pass_unfinished(ResultReader *reader);
/* Moves the batch to the results. `passed` is how many passed by the tool's own count, if it gave one. */
void reader_end_batch(ResultReader *reader, size_t passed);
