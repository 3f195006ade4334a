/* A file's expressions and statements, in one form for every language. What a language's table does not know
 * is opaque, and may read or write any name in it. Everything belongs to the arena of the outline. */
#pragma once

#include "model/outline.h"

enum { TERM_DEPTH_LIMIT = 250, CODE_SIZE_LIMIT = 4 << 20 };

/* The comments give the slots of the children. */
typedef enum {
    TERM_OPAQUE,
    TERM_NONE, /* only `no_term` */
    TERM_NAME,
    TERM_WORD,        /* a name that no scope holds: a member, a keyword, a label, a type */
    TERM_LITERAL,     /* a string has what it interpolates as children */
    TERM_JOINED,      /* strings that stand side by side */
    TERM_MEMBER,      /* object, field */
    TERM_INDEX,       /* object, value */
    TERM_CALL,        /* callee, arguments */
    TERM_UNARY,       /* one operand */
    TERM_BINARY,      /* two operands */
    TERM_CONDITIONAL, /* condition, body, else */
    TERM_ASSIGN,      /* targets, values */
    TERM_DECLARE,     /* targets, any values */
    TERM_LIST,
    TERM_MAP,
    TERM_PAIR, /* key or field, value; also a keyword argument */
    TERM_SPREAD,
    TERM_COMPREHENSION,
    TERM_FUNCTION, /* name, parameters, body */
    TERM_CLASS,    /* name, body */
    TERM_IMPORT,   /* targets */
    TERM_GLOBAL,
    TERM_BLOCK,
    TERM_GROUP,     /* statements with no scope of their own */
    TERM_STATEMENT, /* an expression whose value is dropped */
    TERM_IF,        /* any init, condition, body, else */
    TERM_LOOP,      /* inits, condition and steps, or target and value; body, else */
    TERM_SWITCH,    /* value, cases */
    TERM_CASE,      /* values, none for the default; statements */
    TERM_TRY,       /* inits, body, catches, else, finally */
    TERM_CATCH,     /* target, body */
    TERM_WITH,      /* a body that runs under a lock or a context */
    TERM_MAYBE,     /* statements that only some builds have */
    TERM_RETURN,
    TERM_THROW,
    TERM_BREAK,
    TERM_CONTINUE,
    TERM_GOTO,  /* field */
    TERM_LABEL, /* field, any statement */
    TERM_DEFER,
    TERM_ASSERT,
    TERM_KIND_COUNT
} TermKind;

typedef enum {
    AS_PART,
    AS_OBJECT,
    AS_FIELD,
    AS_CALLEE,
    AS_ARGUMENT,
    AS_TARGET,
    AS_VALUE,
    AS_KEY,
    AS_CONDITION,
    AS_BODY,
    AS_ELSE,
    AS_INIT,
    AS_STEP,
    AS_NAME,
    AS_PARAMETER,
    AS_FINALLY,
    AS_NOTHING /* in a table: the child is left out */
} TermSlot;

typedef enum {
    OP_NONE,
    OP_OTHER,
    OP_AND,
    OP_OR,
    OP_EQUAL, /* the comparisons, up to OP_GREATER_OR_EQUAL */
    OP_UNEQUAL,
    OP_LESS,
    OP_LESS_OR_EQUAL,
    OP_GREATER,
    OP_GREATER_OR_EQUAL,
    OP_IN,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_PLUS,
    OP_MINUS,
    OP_TIMES,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_DEFAULTING,
    OP_NOT,
    OP_STEP,
    OP_AWAIT, /* anything that lets other code run */
    OP_DELETE,
    OP_TYPEOF, /* sizeof too: the operand is not evaluated */
    OP_CAST,
    OP_ASSIGN,
    OP_UPDATE, /* += and its like */
    OP_NEW,
    OP_ARROW,
    OP_INT, /* the widths of a declared C integer, where its type tells */
    OP_LONG,
    OP_NULL, /* the kinds of literal */
    OP_TRUE,
    OP_FALSE,
    OP_NUMBER,
    OP_STRING,
} Operator;

enum {
    /* A term has these if any term inside it does. */
    TERM_HAS_EFFECT = 1 << 0,
    TERM_IS_UNCLEAR = 1 << 1, /* control may flow in a way that the terms do not show */
    TERM_HAS_LABEL = 1 << 2,
    TERM_IS_CUT = 1 << 3, /* it was too deep, so some of it is missing */
    TERM_INHERITED = (1 << 4) - 1,

    TERM_IS_BRACKETED = 1 << 4,
    TERM_IS_OPTIONAL = 1 << 5, /* `a?.b` */
    TERM_IS_ASYNC = 1 << 6,
    TERM_DECLARES = 1 << 7, /* its targets */
    TERM_IS_HOISTED = 1 << 8,
    TERM_TESTS_LAST = 1 << 9, /* a do loop */
    TERM_IS_POINTER = 1 << 10,
    TERM_IS_SCALAR = 1 << 11, /* a declaration that leaves its variable without a value */
    TERM_IS_STATIC = 1 << 12, /* or otherwise reachable from elsewhere */
    TERM_IS_ARRAY = 1 << 13,
    TERM_IS_WRITTEN = 1 << 14, /* a name that is given a value here */
    TERM_HAS_SCOPE = 1 << 15,
    TERM_IS_UNSIGNED = 1 << 16,
};

/* What following the paths through a function showed at a term. */
typedef enum {
    ANOMALY_NONE,
    ANOMALY_UNSET,
    ANOMALY_NULL,
    ANOMALY_TESTED_LATE,
    ANOMALY_ALWAYS_TRUE,
    ANOMALY_ALWAYS_FALSE,
    ANOMALY_RELEASED,
    ANOMALY_LEAK,
    ANOMALY_LOCKED,
    ANOMALY_NIL_ERROR,
    ANOMALY_FALLS_OUT, /* of a function or a case */
} Anomaly;

typedef struct Term Term;

typedef struct Variable {
    const Term *declaration; /* its first name */
    const Term *function;    /* that it is local to, or `no_term` */
    const Term *scope;
    struct Variable *shadows; /* the one of its name in a scope around it, or NULL */
    Array(const Term *) mentions;
    uint32_t number, writes;
    uint32_t last_dereference; /* an offset */
    bool is_captured;          /* another function names it */
    bool is_addressed;         /* a pointer to it may exist */
    bool is_shared;            /* something that does not show may change it */
} Variable;

struct Term {
    uint8_t kind, op, slot, anomaly;
    uint32_t flags : 24, height : 8;
    uint32_t hash; /* equal for terms that are written alike; a name's is that of its spelling */
    Span span;
    Term *parent;              /* never NULL: the top's is `no_term` */
    Term *first, *last, *next; /* NULL where there is none */
    Variable *variable;        /* of a name; NULL if the file does not declare it */
    const Term *origin;        /* where its anomaly began */
};

enum {
    DIALECT_HAS_SCOPES = 1 << 0,          /* its table tells every declaration of a local variable */
    DIALECT_ASSIGNMENT_DECLARES = 1 << 1, /* in the whole function, as in Python */
    DIALECT_DECLARES_IN_ORDER = 1 << 2,
    DIALECT_FALLS_THROUGH = 1 << 3,
    DIALECT_HAS_MACROS = 1 << 4, /* and pointers, and no collector */
    DIALECT_OVERLOADS_OPERATORS = 1 << 5,
    DIALECT_CALLS_ON_NULL = 1 << 6, /* a method may be called on null */
    DIALECT_TAIL_IS_VALUE = 1 << 7, /* a block's last expression is its value */
    DIALECT_HAS_TWO_NULLS = 1 << 8,
    DIALECT_OWNS_RESOURCES = 1 << 9,    /* what is opened must be closed by hand */
    DIALECT_LISTS_CONDITIONS = 1 << 10, /* an `if` may have several, and patterns among them */
};

typedef struct Code {
    const Outline *outline;
    unsigned dialect;
    Term *top;
    Arena *arena;
} Code;

/* It has no children, and is its own parent, so a path through it needs no checks. */
extern Term *const no_term;

Term *term_new(const Code *code, TermKind kind, Operator op, Span span);
/* A name, a word or a literal. */
Term *term_leaf(const Code *code, TermKind kind, Operator op, Span span);
/* Appends a finished child. One that is too deep loses what is inside it. */
void term_adopt(Term *parent, Term *child, TermSlot slot);
/* OP_OTHER for a spelling that it does not know. */
Operator operator_spelt(Str text);

/* The first child in that slot, or `no_term`. */
Term *term_part(const Term *term, TermSlot slot);
/* The child at that position among those in the slot, or `no_term`. */
Term *term_nth(const Term *term, TermSlot slot, size_t position);
size_t term_count(const Term *term, TermSlot slot);
/* The term after it in source order that is still inside `top`, or NULL. */
Term *term_following(const Term *term, const Term *top);
/* Likewise, past all that is inside it. */
Term *term_after(const Term *term, const Term *top);
/* The nearest term of that kind around it, or `no_term`. */
Term *term_enclosing(const Term *term, TermKind kind);
/* The first term inside `within`, itself included, that is written like `wanted`; else NULL. */
const Term *term_find(const Term *within, const Term *wanted);
const Term *term_without_casts(const Term *term);
/* The last statement of a body, which is the body itself if it is no block. `no_term` for an empty one. */
const Term *term_last_statement(const Term *body);
/* The last word of a name, of a member or of a call's callee. Empty for anything else. */
Str term_name(const Code *code, const Term *term);
/* Whether it is a name, or members and elements of one. */
bool term_is_place(const Term *term);

static inline Term *term_first(const Term *term) {
    return term->first ? term->first : no_term;
}

static inline Term *term_last(const Term *term) {
    return term->last ? term->last : no_term;
}

static inline Term *term_next(const Term *term) {
    return term->next ? term->next : no_term;
}

static inline Str term_text(const Code *code, const Term *term) {
    return outline_text(code->outline, term->span);
}

static inline bool term_is(const Term *term, TermKind kind, Operator op) {
    return term->kind == kind && term->op == op;
}

static inline bool terms_are_alike(const Term *a, const Term *b) {
    return a->hash == b->hash && a->kind == b->kind && a != no_term;
}

static inline bool term_is_comparison(const Term *term) {
    return term->kind == TERM_BINARY && term->op >= OP_EQUAL && term->op <= OP_GREATER_OR_EQUAL;
}

static inline bool term_is_logical(const Term *term) {
    return term->kind == TERM_BINARY && (term->op == OP_AND || term->op == OP_OR);
}

static inline bool term_is_jump(const Term *term) {
    return term->kind >= TERM_RETURN && term->kind <= TERM_GOTO;
}
