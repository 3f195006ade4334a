#include "sources/git/commits.h"

#include <stdlib.h>

#include "base/date.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/path.h"
#include "base/utf8.h"

enum { LONGEST_TEXT = 200, SHALLOW_FILE_LIMIT = 64 * 1024 * 1024 };

static const char *shown_text(Str bytes, Arena *arena) {
    return str_copy(arena, utf8_prefix(str_trim(text_decode(bytes, arena)), LONGEST_TEXT));
}

/* The id is handed on to Git, so it must be nothing else. */
static const char *id_of(Str text, Arena *arena) {
    const char *id = str_copy(arena, text);
    return text.size && strspn(id, "0123456789abcdef") == text.size ? id : NULL;
}

/* A person is written as "Name <address> seconds zone". */
static void read_header(GitCommit *out, Str line, Arena *arena) {
    Str key = {"", 0};
    str_split(&line, ' ', &key);
    if (str_is(key, "tree") && !out->tree)
        out->tree = id_of(line, arena);
    else if (str_is(key, "parent") && !out->merged)
        *(out->parent ? &out->merged : &out->parent) = id_of(line, arena);
    else if (str_is(key, "author"))
        out->commit.author = shown_text(str_slice(line, 0, str_find(line, "<")), arena);
    else if (str_is(key, "committer"))
        out->commit.time = date_clamped(strtoll(str_copy(arena, str_after_last(line, '>')), NULL, 10));
}

bool commit_read(GitCommit *out, Repository *repository, const char *id, Arena *arena, Error *err) {
    Arena scratch = {0};
    Str rest, line;
    *out = (GitCommit){.commit = {.id = id, .author = ""}};
    bool ok = repository_read_blob(&rest, repository, id, &scratch, err);
    while (ok && str_split(&rest, '\n', &line) && line.size)
        read_header(out, line, arena);
    if (ok) {
        rest = str_trim(rest);
        out->commit.subject = shown_text(str_slice(rest, 0, str_find(rest, "\n")), arena);
        out->commit.date = date_text(out->commit.time, arena);
    }
    arena_free(&scratch);
    return ok && (out->tree || fail(err, "the commit %s is damaged. Run `git fsck`.", id));
}

/* The commits whose parents were not fetched. */
static Map shallow_commits(const Repository *repository, Arena *arena) {
    Map ids = {.arena = arena};
    FileContents list;
    const char *path = path_join(arena, repository_paths(repository)->common_dir, "shallow");
    if (file_read(&list, path, SHALLOW_FILE_LIMIT, arena) == 0)
        for (Str line; str_split(&list.bytes, '\n', &line);)
            *map_at(&ids, hash_str(str_trim(line))) = 1;
    return ids;
}

static bool is_too_old(const GitCommit *next, const CommitLine *line, CommitLimits limits) {
    if (line->commits.count < limits.least)
        return false;
    return next->commit.time <
           (limits.seconds ? line->commits.items[0].commit.time - limits.seconds : limits.from);
}

bool commits_behind_head(CommitLine *out, Repository *repository, CommitLimits limits, Arena *arena,
                         Error *err) {
    Map shallow = shallow_commits(repository, arena), seen = {.arena = arena};
    const char *id = NULL;
    *out = (CommitLine){0};
    if (!repository_resolve(&id, repository, "HEAD", err))
        return false;
    /* With `git replace`, a commit can be its own ancestor. */
    while (id && out->commits.count < limits.most && !(*map_at(&seen, hash_str(str_of(id))))++) {
        GitCommit next;
        if (!commit_read(&next, repository, id, arena, err))
            return false;
        if (is_too_old(&next, out, limits))
            break;
        out->is_cut = next.parent && map_get(&shallow, hash_str(str_of(id)));
        if (out->is_cut)
            next.parent = next.merged = NULL;
        array_push(arena, out->commits, next);
        id = next.parent;
    }
    return true;
}
