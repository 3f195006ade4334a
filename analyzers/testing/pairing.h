/* Which test after a change is which before it. */
#pragma once

#include "analyzers/testing/diff.h"

typedef struct PairedTest {
    const TestFile *file;
    const TestFacts *test;
    struct PairedTest *partner; /* or NULL */
} PairedTest;

typedef Array(PairedTest) PairedTestList;

/* In `arena`. Outside a file of tests, only what the language marks as a test is one. */
PairedTestList tests_list(TestFileList files, Arena *arena);
/* By place, then by body, then by name, then by a shared assertion. */
void tests_pair(PairedTestList before, PairedTestList after, Arena *arena);

static inline const CheckFacts *checks_begin(const PairedTest *own) {
    return own->file->facts->checks.items + own->test->first_check;
}

static inline size_t checks_count(const PairedTest *own) {
    return own ? own->test->end_check - own->test->first_check : 0;
}
