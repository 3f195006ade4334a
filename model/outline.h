/* What a file holds, in terms that are the same for every language. Analyzers read nothing else.
 * Offsets count bytes of `text`. Everything belongs to the arena that the outline was built in. */
#pragma once

#include "base/array.h"
#include "base/str.h"
#include "model/import.h"

#define NO_INDEX UINT32_MAX
#define ANONYMOUS "<anonymous>"

typedef struct {
    uint32_t start, end;
} Span;

typedef enum {
    TOKEN_OPERATOR, /* a keyword or punctuation */
    TOKEN_VARIABLE, /* a plain identifier */
    TOKEN_NAME,     /* an identifier that is not a variable: a member, a type, a keyword argument */
    TOKEN_LITERAL,
    TOKEN_DIRECTIVE, /* makes its lines code, and counts for nothing else */
} TokenKind;

typedef struct {
    Span span;
    uint32_t hash; /* of the spelling */
    uint32_t line;
    uint32_t function; /* the innermost one, or NO_INDEX */
    TokenKind kind;
} Token;

/* From where a function can be called. */
typedef enum {
    REACH_UNKNOWN, /* from anywhere, or by something that need not name it */
    REACH_FILE,
    REACH_INCLUDES, /* its file, and any that is compiled with it */
    REACH_FOLDER,
    REACH_PROJECT,
} Reach;

typedef struct {
    Str name;
    Str label;     /* for one with no name: what the call that wraps it is bound to; may be empty */
    Str qualifier; /* what the definition itself puts before the name: a receiver, or `Shelf` in Shelf::fill
                    */
    const char *qualified_name;
    Span span;            /* the whole definition, with its decorators */
    Span signature;       /* the parameter list */
    uint32_t name_offset; /* of the name, else of the first token */
    uint32_t parameters;
    uint32_t spared_parameters; /* those that a caller need not pass by position, where no token tells */
    uint32_t parent;            /* the function around it, or NO_INDEX */
    uint32_t scope;             /* the one directly around it, or NO_INDEX */
    Span receiver;              /* its name for the object, where the author picks one */
    Reach reach;
    bool is_lambda; /* has no name of its own, though it may be bound to one */
} OutlineFunction;

/* A class, namespace or module: something that qualifies the names inside it. */
typedef struct {
    Str name;
    Span span;
    uint32_t name_offset;
    uint32_t parent; /* the scope directly around it, or NO_INDEX */
    const char *qualified_name;
    bool is_class; /* or any other type that can have methods */
    bool is_part;  /* it has members that are written elsewhere, as in a base class */
} Scope;

/* A declared package or namespace, with dots between its parts. */
typedef struct {
    Str name;
    Span span; /* where it applies */
} Package;

typedef struct {
    Span statement;
    Span name; /* that it brings in; empty if none */
    Str target;
    ImportScheme scheme;
    unsigned flags;
} Import;

typedef struct {
    BindingKind kind;
    Str name, member;
    uint32_t offset;    /* of the name */
    uint32_t statement; /* where its import starts, or NO_INDEX */
    unsigned flags;
} Binding;

/* A run of statements that cannot be reached. */
typedef struct {
    Span span;
    Span cause; /* the statement before them, which never ends normally */
} DeadCode;

typedef Array(DeadCode) DeadCodeList;

/* How a language names things. */
enum {
    NAMING_IGNORES_CASE = 1 << 0,
    NAMING_HAS_MACROS = 1 << 1,       /* they may put a name together from parts */
    NAMING_IMPLIES_THIS = 1 << 2,     /* a method names the members of its class directly */
    NAMING_IMPORT_AFTER_DOT = 1 << 3, /* a dot may call an imported extension, or join strings */
};

typedef enum {
    DECISION_IF,
    DECISION_ELSE_IF,
    DECISION_ELSE,
    DECISION_CONDITIONAL, /* a ? b : c */
    DECISION_LOOP,
    DECISION_SWITCH,
    DECISION_CASE,
    DECISION_CATCH,
    DECISION_CLAUSE,      /* a guard on an arm, or a `for` or `if` of a comprehension */
    DECISION_LOGIC_START, /* the first of a run of like && or || */
    DECISION_LOGIC_MORE,
    DECISION_DEFAULTING, /* ??, ?: and the assigning forms */
    DECISION_JUMP,       /* goto, or a labelled break or continue */
    DECISION_KIND_COUNT
} DecisionKind;

typedef struct {
    DecisionKind kind;
    Span span;
    uint32_t level;     /* how many structures it is nested in */
    uint32_t in_switch; /* span.start of the innermost switch whose arms hold it, or NO_INDEX */
    uint32_t function;  /* or NO_INDEX */
} Decision;

typedef enum {
    REGION_DECLARATION, /* an import, a type, or a declaration without a body */
    REGION_COLLECTION,  /* a list, map or record written out */
    REGION_STATEMENT,   /* a statement with no statement inside: a call, an assignment, a variable */
    REGION_INDENTED,    /* a block that no token closes */
} RegionKind;

typedef struct {
    RegionKind kind;
    Span span;
} Region;

typedef Array(Span) SpanList;
typedef Array(Decision) DecisionList;

/* Every list is in source order, outer before inner. */
typedef struct {
    Str text;
    IndexList line_starts;
    Array(Token) tokens;
    SpanList comments; /* docstrings too */
    Array(OutlineFunction) functions;
    Array(Scope) scopes;
    DecisionList decisions;
    Array(Region) regions;
    SpanList tests; /* what the language itself marks as test code; they do not overlap */
    Array(Package) packages;
    Array(Import) imports;
    Array(Binding) bindings; /* in no order */
    DeadCodeList dead_code;
    SpanList quoted_code;              /* strings whose words are names in use, as in an annotation */
    const struct Embedding *embedding; /* where `text` is the code of a host file; else NULL */
    unsigned naming;
    struct Code
        *code; /* analyzers/semantic/term.h; NULL for a language that has no terms, and a very large file */
    SpanList errors; /* what did not parse; an empty one stands where something is missing */
} Outline;

static inline Str outline_text(const Outline *outline, Span span) {
    return str_slice(outline->text, span.start, span.end);
}

static inline bool span_holds(Span span, uint32_t offset) {
    return offset >= span.start && offset < span.end;
}

/* The line of `offset`, from 1. */
uint32_t outline_line(const Outline *outline, uint32_t offset);
/* The index of the first token that starts at or after `offset`. */
uint32_t outline_token_at(const Outline *outline, uint32_t offset);
/* 1 for a token that opens a bracket, -1 for one that closes one, else 0. */
int outline_bracket_step(const Outline *outline, size_t token);
/* The bytes before the token on its line. */
uint32_t outline_token_indent(const Outline *outline, size_t token);
void outline_add_error(Outline *outline, Span span, Arena *arena);
/* Adds an empty one at each. */
void outline_add_errors(Outline *outline, IndexList offsets, Arena *arena);

/* Finds columns without reading a long line again for each offset in it. Start with it zeroed. */
typedef struct {
    uint32_t offset, column;
} ColumnCursor;

/* The column of `offset` in code points, from 1. Cheapest when successive offsets are close. */
uint32_t outline_column(const Outline *outline, ColumnCursor *cursor, uint32_t offset);
/* Orders Spans for qsort: by their start, and then the longer first. */
int compare_spans(const void *left, const void *right);

/* Whether the token exists and is the one-character operator. */
static inline bool outline_token_is(const Outline *outline, size_t token, char spelling) {
    if (token >= outline->tokens.count || outline->tokens.items[token].kind != TOKEN_OPERATOR)
        return false;
    Span span = outline->tokens.items[token].span;
    return span.end == span.start + 1 && outline->text.data[span.start] == spelling;
}

/* Its text, or an empty one if it does not exist. */
static inline Str outline_token_text(const Outline *outline, size_t token) {
    return token < outline->tokens.count ? outline_text(outline, outline->tokens.items[token].span)
                                         : str_of("");
}
