/* A small change to one file, which the tests should notice. */
#pragma once

#include "base/error.h"
#include "model/outline.h"

typedef struct {
    const char *path;
    Span span; /* in the file's decoded text */
    Str replacement;
    uint32_t line;
    uint32_t rank; /* 0 undoes a hunk; the others count from 1 within their line */
} Mutant;

typedef Array(Mutant) MutantList;

typedef struct {
    const char *path;
    Str before;
    const Outline *after;
} ChangedSource;

/* Each appends to `list`, in `arena`. */
/* One for each run of changed lines, unless it has only comments and layout. `changed` gets their numbers.
 * Fails without libgit2. */
bool mutants_undoing(MutantList *list, SpanList *changed, ChangedSource source, Arena *arena, Error *err);
/* Slips in the lines of `changed`, whose ends are not included. */
void mutants_slipping(MutantList *list, SpanList changed, const char *path, const Outline *outline,
                      Arena *arena);
