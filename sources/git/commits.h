/* The line of first parents behind HEAD. */
#pragma once

#include "model/history.h"
#include "sources/git/repository.h"

typedef struct {
    Commit commit;
    const char *parent; /* the first, or NULL */
    const char *merged; /* the second parent, or NULL */
} PastCommit;

/* Commits are taken until there are `least`, which is not 0, and then while they are not older than `from`.
 */
typedef struct {
    size_t least, most;
    int64_t from;
    int64_t seconds; /* if not 0, `from` is this long before HEAD */
} CommitLimits;

typedef struct {
    Array(PastCommit) commits; /* HEAD first; none before a first commit */
    bool is_cut;               /* the last has a parent that a shallow clone lacks */
} CommitLine;

/* The results belong to `arena`. Both fail if an object is missing or damaged. */
bool commit_author(const char **out, Repository *repository, const char *id, Arena *arena, Error *err);
bool commits_behind_head(CommitLine *out, Repository *repository, CommitLimits limits, Arena *arena,
                         Error *err);
