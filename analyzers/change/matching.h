/* Pairs the things of an earlier state with those of a later one, one to one. No single key survives
 * both a rename and an edit, so callers try several, the surest first. */
#pragma once

#include "model/finding.h"

typedef struct {
    Identity identity;
    uint32_t kind;    /* only subjects of the same kind are paired */
    uint32_t index;   /* the caller's own */
    uint32_t partner; /* a position in the other list, or NO_INDEX */
    bool needs_body;  /* never paired by its name alone */
    bool needs_place; /* never paired by its body alone */
} Subject;

typedef Array(Subject) SubjectList;

enum {
    BY_PLACE = 1, /* path and qualified name */
    BY_SIGNATURE = 2,
    BY_BODY = 4,
    BY_NAME = 8,     /* the qualified name, or outside any function the file's name */
    IF_UNIQUE = 16,  /* only where the key is a real name, and one subject on each side has it */
    IF_AS_MANY = 32, /* only where as many subjects on each side have the key */
};

/* Pairs, in order, those still without a partner that agree in `keys`. */
void match_subjects(SubjectList *earlier, SubjectList *later, unsigned keys, Arena *scratch);
/* The passes that need no likeness: untouched, edited in place, then moved or renamed. */
void match_surely(SubjectList *earlier, SubjectList *later, Arena *scratch);
Subject finding_subject(const Finding *finding, size_t index);
