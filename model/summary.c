#include "model/summary.h"

#include <math.h>

const char *const metric_names[METRIC_COUNT] = {
    [METRIC_FILES] = "files",
    [METRIC_FUNCTIONS] = "functions",
    [METRIC_CODE_LINES] = "code_lines",
    [METRIC_COMMENT_LINES] = "comment_lines",
    [METRIC_BLANK_LINES] = "blank_lines",
    [METRIC_NOTES] = "notes",
    [METRIC_WARNINGS] = "warnings",
    [METRIC_ERRORS] = "errors",
    [METRIC_TOTAL_NOTES] = "total_notes",
    [METRIC_TOTAL_WARNINGS] = "total_warnings",
    [METRIC_TOTAL_ERRORS] = "total_errors",
    [METRIC_BUGS] = "bugs",
    [METRIC_NEW_SUPPRESSIONS] = "new_suppressions",
    [METRIC_SUPPRESSED] = "suppressed",
    [METRIC_DUPLICATED_LINES] = "duplicated_lines",
    [METRIC_DUPLICATION_PERCENT] = "duplication_percent",
    [METRIC_MAX_CYCLOMATIC] = "max_cyclomatic",
    [METRIC_MAX_COGNITIVE] = "max_cognitive",
    [METRIC_AVERAGE_CYCLOMATIC] = "average_cyclomatic",
    [METRIC_AVERAGE_COGNITIVE] = "average_cognitive",
    [METRIC_MAINTAINABILITY_INDEX] = "maintainability_index",
    [METRIC_CLASSES] = "classes",
    [METRIC_RESOLVED_IMPORTS] = "resolved_imports",
    [METRIC_EXTERNAL_IMPORTS] = "external_imports",
    [METRIC_UNRESOLVED_IMPORTS] = "unresolved_imports",
    [METRIC_MAX_FAN_OUT] = "max_fan_out",
    [METRIC_FILES_WITH_PARSE_ERRORS] = "files_with_parse_errors",
    [METRIC_UNREVIEWED_FILES] = "unreviewed_files",
    [METRIC_UNREVIEWED_LINES] = "unreviewed_lines",
    [METRIC_COVERAGE_PERCENT] = "coverage_percent",
    [METRIC_COVERED_LINES] = "covered_lines",
    [METRIC_UNCOVERED_LINES] = "uncovered_lines",
    [METRIC_FILES_WITHOUT_COVERAGE] = "files_without_coverage",
    [METRIC_MAX_CRAP] = "max_crap",
    [METRIC_SCORE] = "score",
    [METRIC_COMPLEXITY_SCORE] = "complexity_score",
    [METRIC_DUPLICATION_SCORE] = "duplication_score",
    [METRIC_DEAD_CODE_SCORE] = "dead_code_score",
    [METRIC_COUPLING_SCORE] = "coupling_score",
    [METRIC_ARCHITECTURE_SCORE] = "architecture_score",
    [METRIC_BUG_SCORE] = "bug_score",
    [METRIC_DEBT_MINUTES] = "debt_minutes",
};

double metric_rounded(double value) {
    return round(value * 100) / 100;
}
