/* The results of `assay verify` and `assay fix`. */
#pragma once

#include "model/diagnosis.h"
#include "model/edit.h"
#include "model/review.h"
#include "model/test_fault.h"
#include "model/test_results.h"

/* In the order in which they are tried. */
typedef enum {
    VERDICT_FLAKY,
    VERDICT_REGRESSED,
    VERDICT_TESTS_WEAKENED,
    VERDICT_UNPROVEN,
    VERDICT_NOT_FIXED,
    VERDICT_GATE_FAILED,
    VERDICT_FIXED,
    VERDICT_PRESERVED,
    VERDICT_COUNT
} Verdict;

extern const char *const verdict_names[VERDICT_COUNT];

typedef enum {
    OLD_CODE_OLD_TESTS,
    OLD_CODE_NEW_TESTS,
    NEW_CODE_OLD_TESTS,
    NEW_CODE_NEW_TESTS,
    CROSSING_COUNT
} Crossing;

/* One run of the test command. */
typedef struct {
    TestResults results;
    bool has_failed; /* by its exit status, a signal or a limit */
    bool was_killed; /* by a signal or a limit */
} Observation;

typedef enum {
    TESTS_FLAKY,
    TESTS_BROKEN,
    TESTS_WEAKENED, /* they fail in their old form on the new code, and not in their new form */
    TESTS_REMOVED,  /* they ran before, and are now skipped or silent */
    TESTS_LOOSENED, /* their text checks less than it did */
    TESTS_STILL_FAILING,
    TESTS_FIXED,
    TESTS_ADDED,
    TESTS_PASS_ON_OLD_CODE, /* of those added */
    TEST_LIST_COUNT
} TestListId;

extern const char *const test_list_names[TEST_LIST_COUNT];

typedef struct {
    Verdict verdict;
    const char *reason; /* a sentence */
    StringList tests[TEST_LIST_COUNT];
    StringList unaccepted; /* the changes to tests that need consent */
    bool is_per_test;      /* else there was only the exit status to go by */
} Judgement;

/* Stands in the lists for a failure that no test accounts for. */
#define WHOLE_COMMAND "(the test command)"

typedef struct {
    Observation seen;
    const char *status;        /* as `assay run` names it */
    const char *start_failure; /* why the command never got to a test, or NULL */
    const char *note;          /* on how it was run, or NULL */
    int exit_code, signal;
    double seconds;
    StringList tail;     /* the last lines of its output */
    Diagnoses diagnoses; /* of a run that failed */
    StringList dropped;  /* variables that its output names, and that were not passed on to it */
    StringList unread;   /* of the files that were watched */
    StringList coverage; /* the contents of the reports that it wrote, if they were wanted */
    bool hides_reads;    /* the file system does not show what was read */
    bool is_narrowed;    /* to some of the tests */
} TestRun;

typedef struct {
    Crossing crossing;
    const TestRun *run;
} CrossedRun;

typedef struct {
    size_t tried, survived, left; /* the last were beyond the budget */
} MutantCounts;

typedef struct {
    Judgement judgement;
    StringList command;
    size_t changed_files;
    Array(CrossedRun) runs; /* those that were made */
    CrossedRun telling;     /* the one whose output explains the verdict; its `run` may be NULL */
    size_t reruns;
    TestFaultList faults;        /* in the text of the tests */
    StringList unloaded;         /* changed source files that no test loads */
    const char *consent;         /* how to accept the changes to tests, or NULL */
    const MutantCounts *mutants; /* NULL unless they were tried */
    Review review;
    StringList notes;
} Verification;

typedef struct {
    const char *source; /* "built-in" or "generator" */
    StringList changes;
    EditList edits;
    Str diff;
    const char *error;                /* why it gave no patch that applies, or NULL */
    const Verification *verification; /* NULL after an error, or without tests */
} Attempt;

typedef struct {
    StringList command;
    const TestRun *baseline; /* NULL without tests */
    Review review;           /* of the working tree */
    Array(Attempt) attempts;
    const Attempt *chosen; /* or NULL */
    bool is_applied;
} FixResult;

/* As in "old code, new tests". Static. */
const char *crossing_name(Crossing crossing);

static inline bool verdict_passes(Verdict verdict) {
    return verdict >= VERDICT_FIXED;
}

static inline bool test_run_failed(const TestRun *run) {
    const TestResults *results = &run->seen.results;
    return run->seen.has_failed || test_results_count(results, TEST_FAILED) ||
           test_results_count(results, TEST_UNLOADABLE);
}
