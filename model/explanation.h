#pragma once

#include "model/facts.h"

typedef struct {
    uint32_t line, cyclomatic, cognitive, nesting;
    const char *construct; /* "if", "loop" and so on */
} Point;

typedef Array(Point) PointList;

/* A block to move into a function of its own, and the cognitive complexity that each would then have. */
typedef struct {
    const char *construct; /* NULL if no block would help */
    uint32_t line, end_line;
    uint32_t extracted, remaining;
} Extraction;

/* A line of a change that added to a function's complexity. */
typedef struct {
    uint32_t line, points;
    const char *source;
} CostlyLine;

/* What to do about a function that blocks a change. */
typedef struct Remedy {
    Array(CostlyLine) lines; /* in order */
    Extraction extraction;   /* in the points of the finding's rule */
} Remedy;

typedef enum {
    ROW_SAME,
    ROW_RENAMED, /* only variables or literals differ */
    ROW_CHANGED,
    ROW_ONLY_LEFT,
    ROW_ONLY_RIGHT,
} RowMark;

typedef struct {
    uint32_t line; /* 0 if this side has none */
    Str text;
} RowSide;

typedef struct {
    RowMark mark;
    RowSide left, right;
} Row;

typedef Array(Row) RowList;

/* A function that is similar to the explained one, or shares duplicated code with it. */
typedef struct {
    const char *path; /* NULL if there is none */
    const char *name, *kind;
    uint32_t line, end_line;
    double similarity; /* of the whole functions; NAN if one is too long to compare */
    RowList rows;      /* with the explained one on the left */
} Partner;

typedef struct {
    const char *path, *name;
    FunctionFacts function;
    Str source; /* its lines, from `start_line` to `end_line` */
    PointList points;
    Extraction extraction;
    Partner partner;
} Explanation;
