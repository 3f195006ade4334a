#include "runner/verify/delta.h"

#include <sys/stat.h>

#include "base/parallel.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/system.h"

enum { TOTAL_LIMIT_MB = 1024, ENTRIES_PER_TASK = 512 };

#define LFS_POINTER "version https://git-lfs.github.com/spec/"

typedef struct {
    Delta *delta;
    GitEntryList base, index;
    const GitEntry **indexed; /* for each of `base`: the index's entry, if that is the same object */
    bool *is_clean;           /* likewise: the file on disk is that object too */
    struct timespec index_time;
    size_t bytes;
    Arena *arena;
    Error *err;
} Comparison;

static bool find_base(const char **out, const Project *project, const char *revision, Arena *arena,
                      Error *err) {
    const char *head = NULL, *target = NULL;
    Change change;
    if (!project->repository)
        return fail(
            err, "%s is not in a Git work tree, so there is no old code to compare with. Give --patch FILE.",
            project->top);
    if (!repository_resolve(&head, project->repository, "HEAD", err) ||
        !repository_resolve(&target, project->repository, revision, err))
        return false;
    if (!head)
        return fail(err, "there is no commit yet to compare with. Make one, or give --patch FILE.");
    if (target && !repository_merge_base(out, project->repository, head, target, err))
        return false;
    if (*out)
        return true;
    /* This says what is missing, and how to get it. */
    bool is_found = change_since(&change, (Snapshot){project}, revision, arena, err);
    *out = is_found ? change.commits.items[0] : NULL;
    return is_found;
}

bool delta_find_base(const char **out, const char *revision, Arena *arena, Error *err) {
    Project project = {0};
    *out = NULL;
    bool ok = project_locate(&project, (StringList){0}, arena, err) &&
              find_base(out, &project, revision, arena, err);
    project_close(&project);
    return ok;
}

bool delta_open(Delta *out, const Project *project, bool with_ignored, Arena *arena, Error *err) {
    *out = (Delta){.name = "the patch"};
    if (!snapshot_of_disk(&out->disk, project, with_ignored, arena, err))
        return false;
    out->change.head = out->disk;
    array_push(arena, out->change.bases, out->disk);
    return true;
}

static void pair_with_index(Comparison *all) {
    const GitEntry *entry = all->index.items, *end = entry + all->index.count;
    for (size_t i = 0; i < all->base.count; i++) {
        const GitEntry *old = &all->base.items[i];
        while (entry < end && strcmp(entry->path, old->path) < 0)
            entry++;
        if (entry < end && !strcmp(entry->path, old->path) && !strcmp(entry->id, old->id) &&
            entry->mode == old->mode)
            all->indexed[i] = entry;
    }
}

/* As for Git, a file is what the index says while its size and times are those that the index noted. That
 * also holds where a filter or a line-end rule makes it differ from its object. A file as young as the
 * index may have changed since, unseen. */
static bool is_as_indexed(const Comparison *all, const GitEntry *entry, Arena *scratch) {
    struct stat status;
    if (entry->is_sparse)
        return !file_exists(path_join(scratch, all->delta->disk.project->top, entry->path));
    if (!entry->stamp || lstat(path_join(scratch, all->delta->disk.project->top, entry->path), &status) != 0)
        return false;
    struct timespec time = status.st_mtim, limit = all->index_time;
    bool is_older = time.tv_sec == limit.tv_sec ? time.tv_nsec < limit.tv_nsec : time.tv_sec < limit.tv_sec;
    return is_older &&
           entry->stamp == git_stamp((uint32_t)status.st_size, (uint32_t)time.tv_sec, (uint32_t)time.tv_nsec,
                                     (uint32_t)status.st_ctim.tv_sec, (uint32_t)status.st_ctim.tv_nsec);
}

static void check_some(void *context, size_t worker, size_t task) {
    const Comparison *all = context;
    Arena scratch = {0};
    (void)worker;
    for (size_t i = task * ENTRIES_PER_TASK; i < min_size((task + 1) * ENTRIES_PER_TASK, all->base.count);
         i++)
        all->is_clean[i] = all->indexed[i] && is_as_indexed(all, all->indexed[i], &scratch);
    arena_free(&scratch);
}

static void note(Comparison *all, const char *path, const char *what) {
    array_push(all->arena, all->delta->notes,
               arena_printf(all->arena, "%s %s, so every run has it as it is on disk.", path, what));
}

static Version kept(Version version, Arena *arena) {
    return (Version){version.mode, {str_copy(arena, version.bytes), version.bytes.size}};
}

/* Old versions of Git stored further permissions. */
static uint32_t mode_of(const GitEntry *entry) {
    return entry->mode == MODE_LINK || entry->mode == MODE_EXECUTABLE ? entry->mode : MODE_PLAIN;
}

/* `old` is NULL for a path that the old snapshot lacks. */
static bool compare_file(Comparison *all, const char *path, const GitEntry *old, Arena *scratch) {
    const Project *project = all->delta->disk.project;
    Version before = {MODE_ABSENT, {"", 0}}, after;
    if (old && !repository_read_blob(&before.bytes, project->repository, old->id, scratch, all->err))
        return fail(all->err, "cannot read %s from Git: %s.", path, all->err->message);
    if (old)
        before.mode = mode_of(old);
    if (!version_read(&after, project->top, path, scratch, all->err))
        return false;
    if (version_equal(before, after))
        return true;
    if (str_starts(before.bytes, LFS_POINTER) && !str_starts(after.bytes, LFS_POINTER)) {
        note(all, path, "is kept in Git LFS");
        return true;
    }
    array_push(all->arena, all->delta->edits,
               (FileEdit){path, kept(before, all->arena), kept(after, all->arena)});
    if (strcmp(path_name(path), ".gitignore") == 0)
        note(all, path, "changed. A file that it ignores now is not seen as part of the change");
    all->bytes += before.bytes.size + after.bytes.size;
    return all->bytes >> 20 < TOTAL_LIMIT_MB ||
           fail(
               all->err,
               "the changed files pass the limit of %d MB, at %s. Have Git ignore what is not part of the change.",
               TOTAL_LIMIT_MB, path);
}

static bool compare_old_files(Comparison *all, Arena *scratch) {
    for (size_t i = 0; i < all->base.count; i++) {
        const GitEntry *old = &all->base.items[i];
        bool is_submodule = old->mode != MODE_LINK && (old->mode & GIT_MODE_TYPE) != GIT_MODE_FILE;
        if (is_submodule && !all->indexed[i])
            note(all, old->path, "is a submodule");
        if (!is_submodule && !all->is_clean[i] && !compare_file(all, old->path, old, scratch))
            return false;
        arena_reset(scratch);
    }
    return true;
}

/* Installed packages are not part of a change, even where Git was not told to ignore them. Without them the
 * old code would fail, and any change would pass for a fix. */
static PatternList installed_folders(const Snapshot *disk, Arena *arena) {
    PatternList folders = {0};
    array_push(arena, folders, (Pattern){str_of("node_modules"), .folders_only = true});
    array_push(arena, folders, (Pattern){str_of("__pycache__"), .folders_only = true});
    for (size_t i = 0; i < disk->entries.count; i++) {
        Str path = str_of(disk->entries.items[i].path);
        if (str_ends(path, "/pyvenv.cfg"))
            array_push(arena, folders,
                       (Pattern){str_before_last(path, '/'), .folders_only = true, .anchored = true});
    }
    return folders;
}

static bool is_added(const SnapshotEntry *entry, const PatternList *installed) {
    return entry->kind <= ENTRY_LINK && !entry->is_ignored && !patterns_select(installed, entry->path);
}

/* A clean file is given its object too, which spares the review from reading it. */
static bool compare_new_files(Comparison *all, Arena *scratch) {
    Snapshot *head = &all->delta->change.head;
    head->entries.items =
        arena_copy(all->arena, head->entries.items, head->entries.count * sizeof(SnapshotEntry));
    head->entries.capacity = head->entries.count;
    PatternList installed = installed_folders(head, all->arena);
    const GitEntry *old = all->base.items, *end = old + all->base.count;
    for (SnapshotEntry *entry = head->entries.items; entry < head->entries.items + head->entries.count;
         entry++) {
        while (old < end && strcmp(old->path, entry->path) < 0)
            old++;
        if (old < end && strcmp(old->path, entry->path) == 0)
            entry->blob = all->is_clean[old - all->base.items] ? old->id : entry->blob;
        else if (is_added(entry, &installed) && !compare_file(all, entry->path, NULL, scratch))
            return false;
        arena_reset(scratch);
    }
    return true;
}

bool delta_reach_back(Delta *delta, const char *revision, Arena *arena, Error *err) {
    Repository *repository = delta->disk.project->repository;
    Comparison all = {delta, .arena = arena, .err = err};
    struct stat index = {0};
    stat(repository_paths(repository)->index_file, &index);
    all.index_time = index.st_mtim;
    if (!change_since(&delta->change, delta->disk, revision, arena, err) ||
        !repository_list_commit(&all.base, repository, delta->change.commits.items[0], err) ||
        !repository_list_index(&all.index, repository, err))
        return false;
    delta->name = arena_printf(arena, "the change since %s", revision);
    all.indexed = arena_new(arena, const GitEntry *, all.base.count + 1);
    all.is_clean = arena_new(arena, bool, all.base.count + 1);
    pair_with_index(&all);
    parallel_for(all.base.count / ENTRIES_PER_TASK + 1, system_cores(), check_some, &all);
    Arena scratch = {0};
    bool ok = compare_old_files(&all, &scratch) && compare_new_files(&all, &scratch);
    arena_free(&scratch);
    return ok;
}

Delta delta_with_patch(Delta delta, EditList patch, Arena *arena) {
    size_t earlier = delta.edits.count;
    delta.edits = edits_copy(delta.edits, arena);
    for (size_t i = 0; i < patch.count; i++) {
        FileEdit *edit = edits_find((EditList){delta.edits.items, earlier}, patch.items[i].path);
        if (edit)
            edit->after = patch.items[i].after;
        else
            array_push(arena, delta.edits, patch.items[i]);
    }
    return delta;
}
