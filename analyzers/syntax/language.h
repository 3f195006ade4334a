/* What each language file defines. Rooms outside this one use languages.h. */
#pragma once

#include "analyzers/syntax/lowering.h"
#include "analyzers/syntax/outline_build.h"
#include "analyzers/syntax/roles.h"
#include "model/embedding.h"

typedef struct Parser Parser;

/* The text as the grammar will see it. Everything after the parse reads the original. */
typedef struct {
    Str text;
    char *bytes;       /* a copy of `text`, to be changed in place so that every offset holds */
    SpanList comments; /* those that were blanked out of it, in `arena` */
    Arena *arena;
} Mask;

typedef struct Links Links;

struct Language {
    const char *id;
    const char *extensions;   /* space-separated, in lower case */
    const char *file_names;   /* whole names that need no extension; may be NULL */
    const char *interpreters; /* as a shebang names them, without a version */
    const char *family; /* the id of a language that shares its names; may be NULL, as may the next three */
    const char *shared_extensions; /* as they are written: those that `detect` gets as ambiguous */
    const char *reexporting_files; /* the names of files that are there to pass their imports on */
    const char *stub_suffix;       /* of files that only describe code */
    unsigned traits;
    const char *separator; /* between the parts of a qualified name */
    const TSLanguage *(*grammar)(void);
    const NodeRule *rules[5];
    const Lowering *lowering; /* NULL if no rule for bugs reads it, or if `read` makes the terms */
    unsigned naming;          /* as in Outline */
    bool parses_in_pieces;    /* `read` makes many small trees, so the memory of each is reused */
    /* The language or dialect that a file with one of its extensions is really in. May be NULL. */
    const Language *(*detect)(Str text, bool is_ambiguous, Arena *scratch);
    /* Set only for a host, which has no grammar: finds the code in `out->file`, and its language. That is
     * NULL for one that assay cannot read. The result belongs to `arena`. Fails on a malformed file. */
    bool (*find_code)(const Language **guest, Embedding *out, Arena *arena, Error *err);
    /* Fills the outline's lists in any order, in `arena`. False if the parser passed a limit. */
    bool (*read)(Outline *outline, Parser *parser, Arena *arena);
    /* Adds what a node with ROLE_IMPORT imports. */
    void (*read_import)(Links *links, NodeId node);
    /* Corrects imports and reaches by what only the whole file tells. May be NULL. */
    void (*refine)(Links *links);
    /* Hides valid code that the grammar would reject or be slow on. May be NULL. */
    void (*mask)(Mask *mask);
    /* The name of a function in a list of values, which ROLE_BOUND_NAME cannot give. May be NULL. */
    NodeId (*listed_name)(const Syntax *syntax, NodeId function);
    /* The call that wraps a function and gives another, or NO_NODE. May be NULL. */
    NodeId (*wrapping_call)(const Syntax *syntax, NodeId value);
    /* Corrects what was made of a function whose name or parameters the roles cannot tell. May be NULL. */
    void (*describe)(OutlineFunction *function, const Syntax *syntax, NodeId node);
    /* How many parameters one entry of a parameter list declares. NULL means one. */
    uint32_t (*parameter_weight)(const Syntax *syntax, NodeId parameter);
    /* The text for a second try after a syntax error, with every offset kept. May be NULL. */
    Str (*respell)(Str text, Arena *arena);
    /* A dialect to try after a syntax error. May be NULL. */
    const Language *fallback;
};

/* The usual `read`: parses the file as it stands, and takes everything from its tree. */
bool language_read_whole(Outline *outline, Parser *parser, Arena *arena);
/* The compiled table, made on first use and kept for the life of the process. Thread-safe. */
bool language_roles(const RoleTable **out, const Language *language, Error *err);
