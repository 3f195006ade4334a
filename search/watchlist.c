#include "search/watchlist.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/parallel.h"
#include "base/path.h"

/* Two edits within one tick of the file system's clock get the same time. FAT's tick is the longest. */
enum { TICK_SECONDS = 2, STAMP_ABSENT = 2 };
enum { BYTES_WORTH_A_THREAD = 12 * 1024 };

static int open_top(const char *top) {
    return open(top, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

/* No program can set the time of the last change of status, so restoring the mtime hides nothing. */
static uint64_t stamp_at(int top, const char *path, time_t *changed) {
    struct stat status;
    if (fstatat(top, *path ? path : ".", &status, 0) != 0)
        return STAMP_ABSENT;
    const uint64_t parts[] = {status.st_ino,         status.st_mode,         status.st_size,
                              status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
                              status.st_ctim.tv_nsec};
    *changed = status.st_ctim.tv_sec;
    return hash_str((Str){(const char *)parts, sizeof parts}) | 1;
}

Watcher watcher_open(const char *top, Arena *arena) {
    int folder = open_top(top);
    return (Watcher){folder, time(NULL), {.arena = arena}, folder < 0};
}

void watcher_close(Watcher *watcher) {
    if (watcher->top >= 0)
        close(watcher->top);
}

uint64_t watcher_add(Watcher *watcher, const char *path) {
    time_t changed = 0;
    uint64_t stamp = stamp_at(watcher->top, path, &changed);
    if (watcher->top < 0 || changed + TICK_SECONDS > watcher->started)
        stamp = STAMP_RACY;
    watcher->is_racy |= stamp == STAMP_RACY;
    buffer_add(&watcher->list, (Str){(const char *)&stamp, sizeof stamp});
    buffer_add(&watcher->list, (Str){path, strlen(path) + 1});
    return stamp;
}

static void add_git_settings(Watcher *watcher, Repository *repository) {
    Arena *arena = watcher->list.arena;
    const GitPaths *git = repository_paths(repository);
    const char *home = getenv("HOME"), *config = getenv("XDG_CONFIG_HOME"), *excludes = NULL;
    Error unread;
    home = home ? home : "/";
    config = config && *config ? config : path_join(arena, home, ".config");
    const char *files[] = {git->index_file,
                           path_join(arena, git->common_dir, "config"),
                           path_join(arena, git->common_dir, "info/exclude"),
                           path_join(arena, home, ".gitconfig"),
                           path_join(arena, config, "git/config"),
                           path_join(arena, config, "git/ignore")};
    for (size_t i = 0; i < COUNT(files); i++)
        watcher_add(watcher, files[i]);
    if (repository_config(&excludes, repository, "core.excludesFile", &unread) && excludes)
        watcher_add(watcher, excludes);
}

void watcher_add_listing(Watcher *watcher, const Snapshot *snapshot) {
    static const char *const settings[] = {".gitignore", ".gitattributes"};
    for (size_t i = 0; i < snapshot->folders.count; i++) {
        const char *folder = snapshot->folders.items[i];
        watcher_add(watcher, folder);
        /* One that is made later changes the folder. */
        for (size_t k = 0; k < COUNT(settings); k++) {
            const char *file = path_join(watcher->list.arena, folder, settings[k]);
            if (faccessat(watcher->top, file, F_OK, 0) == 0)
                watcher_add(watcher, file);
        }
    }
    for (size_t i = 0; i < snapshot->entries.count; i++)
        if (snapshot->entries.items[i].kind == ENTRY_REPOSITORY)
            watcher_add(watcher, path_join(watcher->list.arena, snapshot->entries.items[i].path, ".git"));
    if (snapshot->project->repository)
        add_git_settings(watcher, snapshot->project->repository);
}

Str watcher_list(Watcher *watcher) {
    return watcher->is_racy ? str_of("") : buffer_str(&watcher->list);
}

typedef struct {
    int top;
    Str list;
    size_t shares;
    atomic_bool has_changed;
} Check;

static void check_share(void *context, size_t worker, size_t share) {
    Check *check = context;
    uint64_t stamp = 0;
    time_t changed = 0;
    size_t at = 0, size = check->list.size;
    (void)worker;
    while (at < size * (share + 1) / check->shares && at + sizeof stamp < size && !check->has_changed) {
        const char *path = check->list.data + at + sizeof stamp;
        memcpy(&stamp, check->list.data + at, sizeof stamp);
        if (at >= size * share / check->shares && stamp_at(check->top, path, &changed) != stamp)
            check->has_changed = true;
        at += sizeof stamp + strlen(path) + 1;
    }
}

bool watchlist_is_current(Str list, const char *top, size_t jobs) {
    bool is_whole = list.size > sizeof(uint64_t) && list.data[list.size - 1] == '\0';
    Check check = {is_whole ? open_top(top) : -1, list, min_size(list.size / BYTES_WORTH_A_THREAD + 1, jobs)};
    if (check.top < 0)
        return false;
    parallel_for(check.shares, jobs, check_share, &check);
    close(check.top);
    return !check.has_changed;
}
