/* The cause of a failure, as far as its output tells. */
#pragma once

#include "base/array.h"
#include "base/str.h"

typedef struct {
    const char *path;      /* from the top of the project if it lies there, else as the log gives it */
    uint32_t line, column; /* 0 where not known */
    const char *function;  /* or NULL */
    bool is_in_project;
} Frame;

/* A change that a compiler proposes. Columns count bytes from 1, and the end is not included. */
typedef struct {
    const char *path;
    uint32_t line, column, end_line, end_column;
    const char *text;
} FixIt;

typedef Array(Frame) FrameList;
typedef Array(FixIt) FixItList;

typedef struct {
    const char *kind, *message;
    FrameList frames; /* the deepest first */
    FixItList fix_its;
    const char *test; /* the first that it failed, as the log names it; or NULL */
    size_t count;     /* how often the log has it */

    Frame place;          /* the deepest frame in the project, else the best guess; its path may be NULL */
    StringList source;    /* the lines around the place */
    uint32_t source_line; /* the number of the first */
    const char *hint;
} Diagnosis;

typedef struct {
    Array(Diagnosis) list;
    size_t omitted; /* from the middle of a log that has too many */
} Diagnoses;
