/* The numbers that describe a set of files. Any of them can be gated. */
#pragma once

#include "base/array.h"

enum { ADDED_METRIC_LIMIT = 16 };

typedef enum {
    METRIC_FILES,
    METRIC_FUNCTIONS,
    METRIC_CODE_LINES,
    METRIC_COMMENT_LINES,
    METRIC_BLANK_LINES,
    METRIC_NOTES, /* this and the next two follow Severity */
    METRIC_WARNINGS,
    METRIC_ERRORS,
    METRIC_TOTAL_NOTES, /* likewise */
    METRIC_TOTAL_WARNINGS,
    METRIC_TOTAL_ERRORS,
    METRIC_BUGS,
    METRIC_NEW_SUPPRESSIONS,
    METRIC_SUPPRESSED,
    METRIC_DUPLICATED_LINES,
    METRIC_DUPLICATION_PERCENT,
    METRIC_MAX_CYCLOMATIC,
    METRIC_MAX_COGNITIVE,
    METRIC_AVERAGE_CYCLOMATIC,
    METRIC_AVERAGE_COGNITIVE,
    METRIC_MAINTAINABILITY_INDEX,
    METRIC_CLASSES,
    METRIC_RESOLVED_IMPORTS,
    METRIC_EXTERNAL_IMPORTS,
    METRIC_UNRESOLVED_IMPORTS,
    METRIC_MAX_FAN_OUT,
    METRIC_FILES_WITH_PARSE_ERRORS,
    METRIC_UNREVIEWED_FILES,
    METRIC_UNREVIEWED_LINES,
    METRIC_COVERAGE_PERCENT, /* from here to the next comment, NAN where nothing is measured */
    METRIC_COVERED_LINES,
    METRIC_UNCOVERED_LINES,
    METRIC_BRANCH_COVERAGE_PERCENT,
    METRIC_COVERED_BRANCHES,
    METRIC_UNCOVERED_BRANCHES,
    METRIC_FILES_WITHOUT_COVERAGE,
    METRIC_MAX_CRAP,
    METRIC_SCORE, /* followed by its parts; see model/score.h */
    METRIC_COMPLEXITY_SCORE,
    METRIC_DUPLICATION_SCORE,
    METRIC_DEAD_CODE_SCORE,
    METRIC_COUPLING_SCORE,
    METRIC_ARCHITECTURE_SCORE,
    METRIC_BUG_SCORE,
    METRIC_DEBT_MINUTES,
    METRIC_COUNT,                 /* of the built-in ones */
    METRIC_ABSENT = METRIC_COUNT, /* that of a plugin which is not loaded */
    METRIC_FIRST_ADDED,
    METRIC_CAPACITY = METRIC_FIRST_ADDED + ADDED_METRIC_LIMIT
} Metric;

extern const char *const metric_names[METRIC_COUNT];

/* One that a plugin adds. */
typedef struct {
    const char *name;
    bool is_maximum; /* else a sum */
} AddedMetric;

typedef Array(AddedMetric) AddedMetricList;

typedef struct {
    double values[METRIC_CAPACITY];
    AddedMetricList added; /* those from METRIC_FIRST_ADDED on */
} Summary;

static inline bool metric_needs_coverage(Metric metric) {
    return metric >= METRIC_COVERAGE_PERCENT && metric <= METRIC_MAX_CRAP;
}

static inline bool metric_counts_branches(Metric metric) {
    return metric >= METRIC_BRANCH_COVERAGE_PERCENT && metric <= METRIC_UNCOVERED_BRANCHES;
}

/* To two decimals, as reports show it. Gates compare the exact value. */
double metric_rounded(double value);
