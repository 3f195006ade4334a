/* The built-in ways to change code. Each adds to the tree's edits, and a sentence for each change to
 * `changes`. All belongs to `arena`. */
#pragma once

#include "model/review.h"
#include "runner/diagnose/locate.h"

typedef struct {
    SourceTree tree;
    StringList changes;
    Arena *arena;
} Proposal;

/* Removes the unused imports and unreachable code among `findings`, which are all of the file `path`. */
void remove_dead_code(Proposal *proposal, const char *path, const Finding *findings, size_t count);
/* Makes the corrections that those findings offer. False if it changed nothing. */
bool correct_bugs(Proposal *proposal, const char *path, const Finding *findings, size_t count);
/* Applies the compilers' fix-its, corrects misspelt names and adds missing imports. The diagnoses are of the
 * tree with its edits. */
void repair_diagnosed(Proposal *proposal, const Diagnoses *diagnoses, const Review *review);
