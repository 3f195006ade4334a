#include "sources/change.h"

#include "base/hash.h"
#include "base/path.h"
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MERGE_HEAD_LIMIT = 64 * 1024 };

#define FETCH_ALL_HISTORY "In CI, set `fetch-depth: 0` on actions/checkout, or `GIT_DEPTH: 0` in GitLab."

static bool needs_git(const Project *project, const char *option, Error *err) {
    return project->repository ||
           fail(
               err,
               "%s needs a Git work tree, and %s is not in one. Leave the option out to review all the code.",
               option, project->top);
}

static bool find_commit(const char **out, const Project *project, const char *revision, Error *err) {
    if (revision[0] == '-')
        return fail(err, "no commit is named %s. Name a branch, a tag or a commit.", revision);
    if (!repository_resolve(out, project->repository, revision, err))
        return false;
    if (*out)
        return true;
    if (strstr(revision, ".."))
        return fail(err, "%s is a range. Name only the commit or branch to compare with.", revision);
    const char *branch = str_starts(str_of(revision), "origin/") ? revision + strlen("origin/") : NULL;
    if (branch && !strpbrk(branch, "~^@:"))
        return fail(
            err,
            "no commit is named %s here. Get it with `git fetch origin +%s:refs/remotes/%s`. " FETCH_ALL_HISTORY,
            revision, branch, revision);
    if (repository_is_shallow(project->repository))
        return fail(
            err,
            "no commit is named %s in this shallow clone. Get the rest with `git fetch --unshallow`. " FETCH_ALL_HISTORY,
            revision);
    if (strpbrk(revision, "~^@:"))
        return fail(err, "no commit is named %s here. Check the name, and that the history reaches that far.",
                    revision);
    return fail(
        err,
        "no commit is named %s here. Check the name, or get it with `git fetch origin %s`. " FETCH_ALL_HISTORY,
        revision, revision);
}

bool snapshot_of_revision(Snapshot *out, const Project *project, const char *revision, Arena *arena,
                          Error *err) {
    const char *commit = NULL;
    GitEntryList listing;
    if (!needs_git(project, "--config-from", err) || !find_commit(&commit, project, revision, err) ||
        !repository_list_commit(&listing, project->repository, commit, err))
        return false;
    *out = snapshot_of_listing(project, listing, arena);
    return true;
}

/* HEAD, unless there is no commit yet, and whatever is being merged into it. */
static bool find_parents(StringList *out, const Project *project, Arena *arena, Error *err) {
    const char *head = NULL;
    FileContents merging;
    if (!repository_resolve(&head, project->repository, "HEAD", err))
        return false;
    if (head)
        array_push(arena, *out, head);
    if (file_read(&merging, path_join(arena, repository_paths(project->repository)->git_dir, "MERGE_HEAD"),
                  MERGE_HEAD_LIMIT, arena) != 0) {
        /* A clean merge runs its hook before it writes that file, and names the other sides in these
         * variables. */
        for (char **variable = environ; getenv("GIT_INDEX_FILE") && *variable; variable++)
            if (str_starts(str_of(*variable), "GITHEAD_") && strchr(*variable, '='))
                array_push(arena, *out,
                           str_copy(arena, str_slice(str_of(*variable), strlen("GITHEAD_"),
                                                     strcspn(*variable, "="))));
        return true;
    }
    for (Str line; str_split(&merging.bytes, '\n', &line);)
        array_push(arena, *out, str_copy(arena, str_trim(line)));
    return true;
}

static uint64_t object_key(const GitEntry *entry) {
    return hash_mix(hash_str(str_of(entry->path)), hash_str(str_of(entry->id)));
}

/* What a sparse, partial clone left out and the change did not touch is not worth a download. */
static bool find_absent(Map *absent, const Project *project, GitEntryList index, Error *err) {
    const char *promisor = NULL, *extension = NULL;
    bool is_sparse = false;
    for (size_t i = 0; i < index.count; i++)
        is_sparse |= index.items[i].is_sparse;
    if (is_sparse && (!repository_config(&promisor, project->repository, "remote.origin.promisor", err) ||
                      !repository_config(&extension, project->repository, "extensions.partialClone", err)))
        return false;
    for (size_t i = 0; (promisor || extension) && i < index.count; i++)
        if (index.items[i].is_sparse)
            *map_at(absent, object_key(&index.items[i])) = 1;
    return true;
}

/* Drops the absent files from a base's listing, and counts them up to 2 to say that a base has them. */
static void drop_absent(GitEntryList *listing, Map *absent) {
    size_t kept = 0;
    for (size_t i = 0; i < listing->count; i++) {
        uint64_t key = absent->count ? object_key(&listing->items[i]) : 0;
        if (map_get(absent, key))
            *map_at(absent, key) = 2;
        else
            listing->items[kept++] = listing->items[i];
    }
    listing->count = kept;
}

/* Fills the bases from `change->commits`, and takes the files that neither side needs out of `index`. */
static bool add_bases(Change *change, const Project *project, GitEntryList *index, Arena *arena, Error *err) {
    Map absent = {.arena = arena};
    if (!find_absent(&absent, project, *index, err))
        return false;
    for (size_t i = 0; i < change->commits.count; i++) {
        GitEntryList listing;
        if (!repository_list_commit(&listing, project->repository, change->commits.items[i], err))
            return false;
        drop_absent(&listing, &absent);
        array_push(arena, change->bases, snapshot_of_listing(project, listing, arena));
    }
    if (change->bases.count == 0)
        array_push(arena, change->bases, (Snapshot){.project = project});
    size_t kept = 0;
    for (size_t i = 0; i < index->count; i++)
        if (!absent.count || map_get(&absent, object_key(&index->items[i])) != 2)
            index->items[kept++] = index->items[i];
    index->count = kept;
    return true;
}

bool change_staged(Change *out, const Project *project, Arena *arena, Error *err) {
    GitEntryList index;
    *out = (Change){0};
    if (!needs_git(project, "--staged", err))
        return false;
    repository_prefer_command(project->repository);
    if (!repository_list_index(&index, project->repository, err))
        return false;
    for (size_t i = 0; i < index.count; i++)
        if (index.items[i].is_unmerged)
            return fail(err,
                        "%s still has a merge conflict. Resolve it and `git add` the file, then try again.",
                        index.items[i].path);
    if (!find_parents(&out->commits, project, arena, err) || !add_bases(out, project, &index, arena, err))
        return false;
    out->head = snapshot_of_listing(project, index, arena);
    return true;
}

static bool find_merge_bases(StringList *out, const Project *project, StringList parents,
                             const char *revision, Arena *arena, Error *err) {
    const char *target = NULL, *base = NULL;
    if (!find_commit(&target, project, revision, err))
        return false;
    for (size_t i = 0; i < parents.count; i++) {
        if (!repository_merge_base(&base, project->repository, parents.items[i], target, err))
            return false;
        if (base)
            array_push(arena, *out, base);
    }
    if (out->count == 0 && repository_is_shallow(project->repository))
        return fail(
            err,
            "this shallow clone does not reach back to where HEAD left %s. Get the rest with `git fetch --unshallow`. " FETCH_ALL_HISTORY,
            revision);
    return out->count ||
           fail(
               err,
               "HEAD and %s have no commit in common. Name a commit that HEAD descends from, or a branch that it left.",
               revision);
}

bool change_until(Change *out, const Project *project, const char *since, const char *until, Arena *arena,
                  Error *err) {
    const char *commit = NULL;
    *out = (Change){0};
    if (!needs_git(project, "--until", err) || !find_commit(&commit, project, until, err) ||
        !snapshot_of_revision(&out->head, project, commit, arena, err))
        return false;
    return !since ||
           (find_merge_bases(&out->commits, project, (StringList){&commit, 1, 0}, since, arena, err) &&
            add_bases(out, project, &(GitEntryList){0}, arena, err));
}

/* Git stores a file with a filter in another form, and the filter must not be run. But while the index
 * vouches for the file on disk, that is the text of its blob. */
static void read_filtered_from_disk(Snapshot *base, GitEntryList index, Arena *arena) {
    for (size_t i = 0; i < index.count; i++) {
        SnapshotEntry *entry = (SnapshotEntry *)snapshot_find(base, index.items[i].path);
        struct stat status;
        if (!entry || entry->filter != ATTRIBUTE_SET || strcmp(entry->blob, index.items[i].id) != 0 ||
            lstat(path_join(arena, base->project->top, entry->path), &status) != 0)
            continue;
        if (index.items[i].stamp == git_stamp((uint32_t)status.st_size, (uint32_t)status.st_mtim.tv_sec,
                                              (uint32_t)status.st_mtim.tv_nsec,
                                              (uint32_t)status.st_ctim.tv_sec,
                                              (uint32_t)status.st_ctim.tv_nsec))
            entry->blob = NULL;
    }
}

/* What a sparse checkout left off the disk was not deleted. */
static void add_sparse_files(Snapshot *head, GitEntryList index, Arena *arena) {
    Snapshot left_off = {.project = head->project};
    for (size_t i = 0; i < index.count; i++)
        if (index.items[i].is_sparse && !snapshot_find(head, index.items[i].path))
            snapshot_add_object(&left_off, &index.items[i], arena);
    for (size_t i = 0; i < left_off.entries.count; i++)
        array_push(arena, head->entries, left_off.entries.items[i]);
    if (left_off.entries.count)
        snapshot_finish(head, arena);
}

bool change_since(Change *out, Snapshot disk, const char *revision, Arena *arena, Error *err) {
    const Project *project = disk.project;
    GitEntryList index;
    StringList parents = {0};
    *out = (Change){.head = disk};
    if (!needs_git(project, "--since", err) || !find_parents(&parents, project, arena, err) ||
        !find_merge_bases(&out->commits, project, parents, revision, arena, err) ||
        !repository_list_index(&index, project->repository, err) ||
        !add_bases(out, project, &index, arena, err))
        return false;
    for (size_t i = 0; i < out->bases.count; i++)
        read_filtered_from_disk(&out->bases.items[i], index, arena);
    add_sparse_files(&out->head, index, arena);
    return true;
}
