#include "sources/watch.h"

#include <errno.h>
#include <unistd.h>

#include "base/path.h"
#include "base/system.h"

enum { MOST_LISTINGS = 4, HEAD_LIMIT = 4096 };

/* Whether it was not watched before. */
static bool add_folder(Watch *watch, const char *absolute, const char *path, Arena *arena) {
    int number = system_watch_folder(watch->descriptor, absolute);
    watch->is_partial |= number < 0 && (errno == ENOSPC || errno == EBADF);
    if (number < 0 || (size_t)number < watch->folders.count)
        return false;
    while (watch->folders.count <= (size_t)number)
        array_push(arena, watch->folders, NULL);
    watch->folders.items[number] = path;
    return true;
}

/* A commit ends by replacing the file of its branch. */
static void add_git_folders(Watch *watch, const GitPaths *git, Arena *arena) {
    FileContents head;
    add_folder(watch, git->git_dir, NULL, arena);
    if (file_read(&head, path_join(arena, git->git_dir, "HEAD"), HEAD_LIMIT, arena) != 0 ||
        !str_starts(head.bytes, "ref: "))
        return;
    const char *branch = str_copy(arena, str_trim(str_from(head.bytes, strlen("ref: "))));
    add_folder(watch, path_parent(arena, path_join(arena, git->common_dir, branch)), NULL, arena);
}

bool watch_start(Watch *out, const Project *project, bool with_ignored, Arena *arena, Error *err) {
    *out = (Watch){.descriptor = system_watcher()};
    if (project->repository)
        add_git_folders(out, repository_paths(project->repository), arena);
    /* What changed in a folder before it was watched shows only in another listing. */
    bool has_news = true;
    for (int round = 0; has_news && round < MOST_LISTINGS; round++) {
        if (!snapshot_of_disk(&out->disk, project, with_ignored, arena, err))
            return false;
        has_news = false;
        for (size_t i = 0; i < out->disk.folders.count; i++) {
            const char *path = out->disk.folders.items[i];
            has_news |= add_folder(out, path_join(arena, project->top, path), path, arena);
        }
    }
    return true;
}

/* Builds and editors leave many files that no review reads. */
static bool is_scratch(Str name) {
    return str_ends(name, "~") || str_starts(name, ".#") ||
           str_in(str_after_last(name, '.'), "o d a so pyc class lock log tmp swp swx");
}

typedef struct {
    const Watch *watch;
    bool has_change;
    Arena scratch;
} Listener;

static bool matters(const Watch *watch, FolderChange change, Arena *arena) {
    if (change.folder < 0 || (size_t)change.folder >= watch->folders.count)
        return change.folder < 0;
    const char *folder = watch->folders.items[change.folder];
    Str name = str_of(change.name);
    if (!folder)
        return !is_scratch(name) && !str_is(name, "assay");
    if (snapshot_find(&watch->disk, path_join(arena, folder, change.name)) || str_is(name, RULE_FILE_NAME))
        return true;
    return !change.is_edit && !is_scratch(name);
}

static void listen_to(void *context, FolderChange change) {
    Listener *listener = context;
    listener->has_change = listener->has_change || matters(listener->watch, change, &listener->scratch);
}

bool watch_has_change(const Watch *watch) {
    Listener listener = {watch};
    system_read_changes(watch->descriptor, listen_to, &listener);
    arena_free(&listener.scratch);
    return listener.has_change;
}

void watch_stop(Watch *watch) {
    if (watch->descriptor >= 0)
        close(watch->descriptor);
    *watch = (Watch){.descriptor = -1};
}
