/* For inspection.c. */
#pragma once

#include "rules/bugs/inspection.h"

/* Start with it zeroed. */
typedef struct Survey {
    bool is_made;
    int openness; /* 0 until it is known, then 1 for closed and 2 for open */
    Map function_at, locals, free_uses;
    Array(const Term *) functions;
    ColumnCursor cursor;
    Callees callees;
} Survey;
