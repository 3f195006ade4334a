/* What each way of reading a repository provides. The functions are those of repository.h. */
#pragma once

#include "sources/git/repository.h"

typedef struct {
    const GitPaths *paths;
    Arena *arena;
    void *state; /* the reader's own; NULL until it has opened something */
    bool needs_no_stamps;
} GitSession;

typedef struct {
    bool (*list_index)(GitEntryList *out, GitSession *session, Error *err);
    bool (*list_commit)(GitEntryList *out, GitSession *session, const char *commit, Error *err);
    bool (*resolve)(const char **out, GitSession *session, const char *revision, Error *err);
    bool (*merge_base)(const char **out, GitSession *session, const char *a, const char *b, Error *err);
    bool (*config)(const char **out, GitSession *session, const char *key, Error *err);
    bool (*read_blob)(Str *out, GitSession *session, const char *id, Arena *arena, Error *err);
    bool (*walk)(GitSession *session, const char *start, size_t most, CommitVisitor *visit, void *context,
                 Error *err);
    bool (*compare)(DifferenceList *out, GitSession *session, CommitPair pair, Arena *arena, Error *err);
    void (*close)(GitSession *session);
} GitReader;

extern const GitReader git_library_reader, git_command_reader;

/* Opens the session, and says whether libgit2 can read this repository and its index. */
bool git_library_open(GitSession *session);
/* Starts the one `git cat-file` that serves all objects, unless it runs, and does not wait for it. */
bool git_command_open(GitSession *session, Error *err);
void git_command_prefetch(const GitSession *session, StringList ids);
