/* From the paths in a log, which may come from another folder or machine, to the project's files. */
#pragma once

#include "model/diagnosis.h"
#include "runner/patch/version.h"
#include "sources/snapshot.h"

/* The files that the failing program saw. */
typedef struct {
    const Project *project;  /* NULL if there are only `edits` */
    const char *top;         /* absolute, as the program saw it */
    const char *here;        /* the folder that it ran in, from `top` */
    EditList edits;          /* their `after` stands in for the disk */
    const Snapshot *listing; /* of the disk; made on first need if NULL */
} SourceTree;

/* The tree of `project` as it is on disk, seen from the current folder. */
SourceTree source_tree_of(const Project *project, Arena *arena);
/* The decoded text of a file, in `arena`. False if there is none, or a link leads out of the tree. */
bool source_tree_read(Str *out, const SourceTree *tree, const char *path, Arena *arena);
/* Whether the path is that of a runtime or an installed package. */
bool path_is_foreign(const char *path);
/* Rewrites the paths that lie in the project, and sets the place with its source and function. */
void diagnosis_locate(Diagnosis *diagnosis, SourceTree *tree, Arena *arena);
