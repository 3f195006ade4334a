/* What another tool says of a place in the head. No base is ever shown to such a tool. */
#pragma once

#include "model/settings.h"

typedef enum { COLUMN_CODE_POINTS, COLUMN_UTF16, COLUMN_BYTES } ColumnUnit;

typedef enum {
    EXTENT_LINES,
    EXTENT_FILE,    /* it has no lines, so any edit to its file counts */
    EXTENT_PROJECT, /* it has no file either, and is shown on the report that brought it */
} FindingExtent;

typedef struct {
    const Rule *rule;
    Severity severity; /* unless a rule file gives the rule one */
    FindingExtent extent;
    const char *path; /* from the top of the project */
    const char *message;
    uint32_t line, end_line, column;
    ColumnUnit unit;
    bool is_suppressed; /* by the tool's own means */
    bool is_regression; /* the change is known to have caused it, wherever it lies */
    /* Set by tool_findings_place: */
    uint32_t file;
    uint64_t text; /* a hash of its first line without the spaces, else of its message */
} ToolFinding;

typedef Array(ToolFinding) ToolFindingList;
