/* What IPython adds to Python: magics, shell escapes and requests for help. */
#pragma once

#include "base/str.h"

/* Start each cell with it zeroed. */
typedef struct {
    size_t depth, margin;
    char quote; /* of a string in triple quotes that is open */
    bool has_begun, is_continued, is_in_magic, is_foreign;
    bool defines_names; /* a magic has, in a way that does not show */
} IPythonCell;

/* The Python that a line stands for, in this order. */
typedef struct {
    Str indent, kept;     /* parts of the line */
    const char *stand_in; /* for the rest of the line; empty if all is kept */
} IPythonLine;

IPythonLine ipython_line(IPythonCell *cell, Str line);
