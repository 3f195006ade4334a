#pragma once

#include "analyzers/languages/c_family/stream.h"

/* What has to be parsed of one function. Positions are in the stream that it was found in. */
typedef struct {
    uint32_t function;                       /* index in the outline */
    uint32_t start;                          /* of the whole definition */
    uint32_t parameters, parameters_end;     /* the `(` and the `)`; equal if there are none */
    uint32_t initializers, initializers_end; /* a constructor's, without the `:`; equal if there are none */
    uint32_t begin, end;                     /* from `{` to past the last `}`, handlers included */
    bool has_try;
} CBody;

typedef Array(CBody) CBodyList;

/* Adds the stream's functions and scopes to the outline, and returns their bodies, all in `arena`.
 * Statements outside any function are added to the stream's errors. */
CBodyList c_scan(Outline *outline, CStream *stream, Arena *arena);
