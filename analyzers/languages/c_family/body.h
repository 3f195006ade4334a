#pragma once

#include "analyzers/languages/c_family/scan.h"
#include "analyzers/syntax/parser.h"

typedef struct {
    Outline *outline;
    Parser *parser;
    Arena *arena;   /* the outline's */
    Arena *scratch; /* reset after each parse */
} CBodyReader;

/* Adds the decisions and syntax errors of a body to the outline, those of its `#if` alternatives
 * included. False if the parser passed a limit. */
bool c_read_body(const CBodyReader *reader, const CStream *stream, const CBody *body);
