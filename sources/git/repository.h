/* A Git work tree. It is read by libgit2 or by the `git` command, and the choice is made once, at the
 * first question. The command serves SHA-256, a split or sparse index, and shallow and partial clones.
 * Neither runs a filter, hook or other program that the repository configures.
 *
 * Object ids are hexadecimal. Only repository_read_blob may be called from several threads. */
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/hash.h"

typedef struct Repository Repository;

typedef struct {
    const char *top;        /* of the work tree */
    const char *git_dir;    /* this work tree's own */
    const char *common_dir; /* shared by all work trees */
    const char *index_file; /* GIT_INDEX_FILE, which a commit sets for its hooks, or the usual one */
} GitPaths;

enum { GIT_MODE_TYPE = 0170000, GIT_MODE_FILE = 0100000, GIT_MODE_LINK = 0120000 };

typedef struct {
    const char *path, *id;
    uint32_t mode;
    bool is_unmerged;
    bool is_sparse; /* left out of a sparse checkout */
    uint64_t stamp; /* git_stamp of the file as the index noted it; 0 if that is not known */
} GitEntry;

static inline uint64_t git_stamp(uint32_t size, uint32_t modified, uint32_t modified_nanoseconds,
                                 uint32_t changed, uint32_t changed_nanoseconds) {
    return hash_mix(hash_mix(size, (uint64_t)modified << 32 | modified_nanoseconds),
                    (uint64_t)changed << 32 | changed_nanoseconds);
}

typedef Array(GitEntry) GitEntryList;

/* A side that lacks the path has no id. The paths differ only for a rename. */
typedef struct {
    GitEntry before, after;
} Difference;

typedef Array(Difference) DifferenceList;

typedef struct {
    const char *id, *parent, *merged; /* the first and the second parent; each may be NULL */
    Str author, subject;
    int64_t time;
} GitCommit;

/* The commit lasts only for the call. False ends the walk. */
typedef bool CommitVisitor(void *context, const GitCommit *commit);

/* From one commit to another. `before` may be NULL, for no files at all. */
typedef struct {
    const char *before, *after;
    bool finds_renames;
} CommitPair;

/* The work tree that holds the absolute `folder`, or NULL. It reads nothing of the repository yet.
 * The result and all that its functions return belong to `arena`; end with repository_close. */
Repository *repository_find(const char *folder, Arena *arena);
/* Chooses the `git` command, if it can be started and no choice is made yet. For a job that reads little, a
 * few runs of it take less time than libgit2 needs to start. The listing of the index then has no stamps. */
void repository_prefer_command(Repository *repository);
/* Accepts NULL. */
void repository_close(Repository *repository);
const GitPaths *repository_paths(const Repository *repository);

bool repository_is_shallow(const Repository *repository);
/* Whether it belongs to the user that this process runs as. */
bool repository_is_ours(const GitPaths *paths);

/* Both lists are sorted by path, and have one entry for each. */
bool repository_list_index(GitEntryList *out, Repository *repository, Error *err);
bool repository_list_commit(GitEntryList *out, Repository *repository, const char *commit, Error *err);
/* `*out` is NULL if `revision` names no commit. */
bool repository_resolve(const char **out, Repository *repository, const char *revision, Error *err);
/* `*out` is NULL if the two share no ancestor that is present. */
bool repository_merge_base(const char **out, Repository *repository, const char *a, const char *b,
                           Error *err);
/* `*out` is NULL if the key is not set. A leading ~ is expanded. */
bool repository_config(const char **out, Repository *repository, const char *key, Error *err);
/* In a partial clone, fetches the missing ones of these in one request, where reading would make one for
 * each. A failure shows when they are read. */
void repository_prefetch(Repository *repository, StringList ids);
/* Visits at most `most` commits, from `start` along the first parents. */
bool repository_walk(Repository *repository, const char *start, size_t most, CommitVisitor *visit,
                     void *context, Error *err);
/* The files that differ, in `arena`. Fails if an object is missing or damaged. */
bool repository_compare(DifferenceList *out, Repository *repository, CommitPair pair, Arena *arena,
                        Error *err);
/* Reads a commit too. The bytes belong to `arena`, which is the calling thread's. */
bool repository_read_blob(Str *out, Repository *repository, const char *id, Arena *arena, Error *err);
