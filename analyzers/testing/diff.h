/* What a change does to the tests, as far as their text shows. */
#pragma once

#include "model/facts.h"
#include "model/test_fault.h"

/* A file that the change touches, on one of its sides. */
typedef struct {
    const char *path;
    const Facts *facts;
    bool is_test;
} TestFile;

typedef Array(TestFile) TestFileList;

/* A test in those files, after the change. */
typedef struct {
    const char *name;
    const char *old_name; /* NULL for a new one */
    bool is_edited, has_checks;
} TestVersion;

typedef struct {
    Array(TestVersion) versions;
    TestFaultList faults;
    bool adds_shared_checks; /* outside any test, as in a table that several use */
} TestDiff;

/* The result belongs to `arena`, and points into the facts. */
TestDiff tests_compare(TestFileList before, TestFileList after, Arena *arena);
