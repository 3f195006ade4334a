#include "sources/git/commits.h"

#include "base/date.h"
#include "base/encoding.h"
#include "base/utf8.h"

enum { LONGEST_TEXT = 200 };

static const char *shown_text(Str bytes, Arena *arena) {
    return str_copy(arena, utf8_prefix(str_trim(text_decode(bytes, arena)), LONGEST_TEXT));
}

static const char *copy_id(const char *id, Arena *arena) {
    return id ? str_copy(arena, str_of(id)) : NULL;
}

typedef struct {
    CommitLine *line;
    CommitLimits limits;
    Arena *arena;
} LineWalk;

static bool is_too_old(int64_t time, const CommitLine *line, CommitLimits limits) {
    if (line->commits.count < limits.least)
        return false;
    return time < (limits.seconds ? line->commits.items[0].commit.time - limits.seconds : limits.from);
}

static bool add_commit(void *context, const GitCommit *found) {
    LineWalk *walk = context;
    Arena *arena = walk->arena;
    Commit commit = {.id = copy_id(found->id, arena), .time = date_clamped(found->time)};
    if (is_too_old(commit.time, walk->line, walk->limits))
        return false;
    commit.author = shown_text(found->author, arena);
    commit.subject = shown_text(found->subject, arena);
    commit.date = date_text(commit.time, arena);
    array_push(arena, walk->line->commits,
               (PastCommit){commit, copy_id(found->parent, arena), copy_id(found->merged, arena)});
    return true;
}

bool commit_author(const char **out, Repository *repository, const char *id, Arena *arena, Error *err) {
    Str text;
    if (!repository_read_blob(&text, repository, id, arena, err))
        return false;
    text = str_from(text, min_size(str_find(text, "\nauthor ") + strlen("\nauthor "), text.size));
    *out = shown_text(str_slice(text, 0, str_find(text, "<")), arena);
    return true;
}

bool commits_behind_head(CommitLine *out, Repository *repository, CommitLimits limits, Arena *arena,
                         Error *err) {
    const char *head = NULL;
    Str last;
    *out = (CommitLine){0};
    if (!repository_resolve(&head, repository, "HEAD", err) ||
        (head &&
         !repository_walk(repository, head, limits.most, add_commit, &(LineWalk){out, limits, arena}, err)))
        return false;
    if (!out->commits.count || array_last(out->commits).parent || !repository_is_shallow(repository))
        return true;
    /* Git hides the parents that a shallow clone lacks, but the commit's object still names them. */
    if (!repository_read_blob(&last, repository, array_last(out->commits).commit.id, arena, err))
        return false;
    out->is_cut = str_contains(str_slice(last, 0, str_find(last, "\n\n")), "\nparent ");
    return true;
}
