/* Groups operands by the precedence of their operators, for the grammars that do not. */
#pragma once

#include "analyzers/semantic/term.h"

typedef struct {
    Term *operand;
    Span span; /* with its brackets */
    Str sign;  /* the operator before it */
} InfixPart;

typedef struct {
    const Code *code;
    const char *precedence; /* as in Lowering */
    Span span;
    Array(InfixPart) parts;
    bool is_unclear;
} Infix;

/* The term for all of it. The parts are used up. */
Term *infix_group(Infix *infix);
