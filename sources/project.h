/* What the paths on a command line stand for. */
#pragma once

#include "base/map.h"
#include "sources/git/repository.h"

typedef enum {
    PLACE_OUTSIDE,
    PLACE_ABOVE_NAMED, /* a folder on the way to a named path */
    PLACE_NAMED,
} Naming;

typedef struct {
    const char *top; /* absolute: the Git work tree, else the folder that the rule file is or would be in */
    const char *shown_prefix; /* the way from where reports' paths start to `top` */
    Repository *repository;   /* NULL outside Git */
    Map named;                /* from the hash of a path below `top` to its Naming */
    bool names_only_files;
    bool reads_all; /* unless only files were named; a caller that needs the rest can set it */
    bool reads_top; /* set by a caller that needs all of `top`, even outside Git */
} Project;

#define RULE_FILE_NAME "assay.json"
#define BASELINE_NAME "assay-baseline.json"

/* No paths mean the whole work tree, or the current folder outside Git. Fails if a path does not
 * exist, or if the paths lie in different work trees. The project belongs to `arena`; end with
 * project_close. */
bool project_locate(Project *out, StringList paths, Arena *arena, Error *err);
void project_close(Project *project);
/* Makes `project` stand for all of its top, and returns what it stood for. */
Project project_widen(Project *project);

/* Makes `project` stand for one file, which need not exist, and returns its path from the top: its bare name
 * if it lies outside. */
const char *project_narrow(Project *project, const char *path);

/* A path as the user gave it or as a report printed it, made usable from the current folder. In `arena`. */
const char *project_path_from_here(const char *path, Arena *arena);

/* These take a path relative to `top`. */
Naming project_naming(const Project *project, const char *path);
/* Whether the path was named, or lies in a folder that was. */
bool project_selects(const Project *project, const char *path);
