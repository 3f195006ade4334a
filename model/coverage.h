/* What the tests ran of one file. A line that is not listed is unmeasured, not missed. */
#pragma once

#include "base/array.h"

/* Every format counts a line as one statement, except Go's, which says how many there are. */
typedef struct {
    uint32_t total, covered;
} StatementCounts;

typedef struct {
    uint32_t line;
    uint32_t hits; /* 0 if it never ran; 1 at most where the format does not count runs */
    StatementCounts statements, branches;
    bool is_changed; /* added or edited by the change under review */
} LineCoverage;

typedef struct {
    Array(LineCoverage) lines;        /* ascending; none if the file is not measured */
    const StatementCounts *functions; /* for each of Facts.functions; NULL if the file is not measured */
    StatementCounts statements, branches;
    bool is_missing; /* it has functions and is no test, and the reports cover its language but not it */
    uint32_t unlisted_lines; /* the changed lines of functions that the reports do not know, which count as
                                missed */
} FileCoverage;

/* NAN if nothing is measured. */
double coverage_percent(StatementCounts statements);
/* Those of one of the file's functions, without the functions inside it. */
StatementCounts coverage_of_function(const FileCoverage *coverage, size_t function);
/* Change Risk Anti-Patterns: complexity² × (1 − coverage)³ + complexity. NAN if nothing is measured. */
double coverage_crap(StatementCounts statements, uint32_t cyclomatic);
