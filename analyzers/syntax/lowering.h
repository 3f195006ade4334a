/* A language's second table, which turns its syntax tree into terms. */
#pragma once

#include "analyzers/semantic/term.h"
#include "analyzers/syntax/syntax.h"

/* What a table may give in place of a kind. */
enum {
    LOWER_THROUGH = TERM_KIND_COUNT, /* its children take its place */
    LOWER_AWAY,                      /* it has no part in what the code does, as a type has none */
    LOWER_PATTERN,                   /* it declares every name in it */
    LOWER_ELSE_IF,                   /* an `if` that the later branches of its parent belong to */
    LOWER_INFIX,    /* operands and operators in turn, which the grammar may have grouped wrongly */
    LOWER_OPERATOR, /* a node that stands for its operator */
};

/* `nodes` are space-separated kinds; those that a dialect's grammar lacks are passed over. `slots` has
 * entries such as "left=target": before the sign stands a field, the position of a named child from 1, or `*`
 * for all others. */
typedef struct {
    int kind;
    const char *nodes, *slots;
    Operator op; /* else a unary, binary or assigning term has that of its first token */
    unsigned flags;
} TermRule;

typedef struct {
    unsigned dialect;
    const TermRule *rules; /* they end with a zeroed one */
    /* For LOWER_INFIX: the operators from the loosest to the tightest, with "," between levels. Any other
     * makes its whole expression opaque. */
    const char *precedence;
} Lowering;

/* Sets `outline->code`, in `arena`. The outline must have its imports. Thread-safe. */
void lowering_apply(const Lowering *lowering, Outline *outline, const Syntax *syntax, Arena *arena);
