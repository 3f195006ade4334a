/* What the readers of the test tools' formats share. A tool's tests are gathered in a batch, because some
 * tools name the package or count the quiet tests only at its end. */
#pragma once

#include "base/buffer.h"
#include "runner/log/match.h"
#include "runner/results/results.h"

struct ResultReader {
    TestResults *results;
    Arena *arena;
    TestResults batch;
    const char *prefix; /* of the names in the batch */
    size_t pending;     /* the position, from 1, of the test whose outcome is to come; 0 for none */
    bool has_failure;
    bool is_in_session; /* a tool is in the middle of its output, and what others print there is its tests' */
    void *state;        /* of the tool that is reading */
    void **states;      /* for each of `test_tools` */
};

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
/* Before the batch ends: the tool counts `total` failures, and named one `mentions` times in all. A test may
 * fail more than once. */
void reader_check_failures(ResultReader *reader, size_t total, size_t mentions);
/* Moves the batch to the results. `passed` is how many passed by the tool's own count, if it gave one. */
void reader_end_batch(ResultReader *reader, size_t passed);
/* The position of `second` where it follows the program or option `first`, else 0. */
size_t command_find_call(StringList command, const char *first, const char *second);
/* The command with one more word at its end, in `arena`. */
StringList command_with(StringList command, const char *word, Arena *arena);
/* Whether a word of the command is one of the space-separated programs. */
bool command_runs(StringList command, const char *programs);
/* Whether it has only letters, digits and underscores, and so needs no quoting. */
bool is_plain_name(Str name);
