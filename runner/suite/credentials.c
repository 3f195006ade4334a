#include "runner/suite/credentials.h"

#include <dirent.h>

#include "base/buffer.h"
#include "base/path.h"
#include "sources/snapshot.h"

enum { CONFIG_LIMIT = 1024 * 1024 };

static StringList names_in(const char *folder, Arena *arena) {
    StringList names = {0};
    DIR *listing = opendir(folder);
    for (const struct dirent *item; listing && (item = readdir(listing));)
        if (!str_in(str_of(item->d_name), ". .."))
            array_push(arena, names, str_copy(arena, str_of(item->d_name)));
    if (listing)
        closedir(listing);
    return names;
}

static void add_without_user(Buffer *out, Str line) {
    size_t start = min_size(str_find(line, "://") + strlen("://"), line.size);
    Str rest = str_from(line, start);
    buffer_printf(out, "%.*s%.*s\n", (int)start, line.data, STR_ARG(str_after_last(rest, '@')));
}

/* Any key may hold a credential, so only those stay that Git needs to read the repository and name its
 * origin. */
static Str harmless_config(Str text, Arena *arena) {
    Buffer kept = {.arena = arena};
    bool is_harmless = false, is_extension = false;
    for (Str line; str_split(&text, '\n', &line);) {
        line = str_trim(line);
        Str word = str_from(line, str_starts(line, "["));
        word.size = min_size(min_size(str_find(word, " "), str_find(word, "=")), str_find(word, "]"));
        if (str_starts(line, "[")) {
            is_harmless = str_in(word, "branch core extensions remote submodule user") &&
                          str_ends(line, "]") && !str_contains(line, "://");
            is_extension = str_is(word, "extensions");
        }
        bool is_needed =
            str_starts(line, "[") || is_extension ||
            str_in(word,
                   "active autocrlf bare email eol fetch filemode ignorecase merge name promisor remote "
                   "repositoryformatversion sparseCheckout sparseCheckoutCone symlinks url worktree");
        if (is_harmless && is_needed)
            add_without_user(&kept, line);
    }
    return buffer_str(&kept);
}

/* Submodules and linked work trees have Git folders of their own inside it. */
static void add_git_files(HiddenFileList *list, const char *git_folder, Arena *arena) {
    StringList folders = {0};
    array_push(arena, folders, git_folder);
    for (size_t i = 0; i < folders.count; i++) {
        const char *folder = folders.items[i];
        StringList names = names_in(folder, arena);
        bool is_repository = file_exists(path_join(arena, folder, "HEAD"));
        for (size_t j = 0; j < names.count; j++) {
            const char *path = path_join(arena, folder, names.items[j]);
            Str name = str_of(names.items[j]);
            FileContents contents;
            if (file_is_real_folder(path, arena) && (!is_repository || str_in(name, "modules worktrees")))
                array_push(arena, folders, path);
            else if ((str_starts(name, "config") || str_contains(name, "credential")) &&
                     file_read(&contents, path, CONFIG_LIMIT, arena) == 0)
                array_push(arena, *list, (HiddenFile){path, harmless_config(contents.bytes, arena)});
        }
    }
}

static bool is_mounted(const char *path, const char *top, MountList mounts) {
    for (size_t i = 0; i < mounts.count; i++)
        if (path_below(top, mounts.items[i].target) && path_below(mounts.items[i].target, path))
            return true;
    return false;
}

static void add_env_files(HiddenFileList *list, const Snapshot *disk, const char *folder, MountList mounts,
                          Arena *arena) {
    const char *top = disk->project->top;
    StringList names = names_in(path_join(arena, top, folder), arena);
    for (size_t i = 0; i < names.count; i++) {
        Str name = str_of(names.items[i]);
        if (!str_ends(name, ".env") && !str_starts(name, ".env.") && !str_is(name, ".envrc"))
            continue;
        const char *inside = path_join(arena, folder, name.data), *path = path_join(arena, top, inside);
        const SnapshotEntry *entry = snapshot_find(disk, inside);
        if ((!entry || entry->is_ignored) && !file_is_folder(path) && !is_mounted(path, top, mounts))
            array_push(arena, *list, (HiddenFile){path});
    }
}

bool credentials_to_hide(HiddenFileList *out, const Project *project, MountList mounts, Arena *arena,
                         Error *err) {
    Project whole = *project;
    Snapshot disk;
    whole.reads_top = true;
    *out = (HiddenFileList){0};
    /* The gate's review is using the project's own, on another thread. */
    whole.repository = project->repository ? repository_find(project->top, arena) : NULL;
    bool is_listed = snapshot_of_disk(&disk, &whole, false, arena, err);
    repository_close(whole.repository);
    if (!is_listed)
        return false;
    for (size_t i = 0; i < disk.folders.count; i++)
        add_env_files(out, &disk, disk.folders.items[i], mounts, arena);
    for (size_t i = 0; i < disk.entries.count; i++)
        if (disk.entries.items[i].kind == ENTRY_REPOSITORY)
            add_git_files(
                out, path_join(arena, path_join(arena, project->top, disk.entries.items[i].path), ".git"),
                arena);
    const char *git =
        project->repository ? file_real_path(repository_paths(project->repository)->common_dir, arena) : NULL;
    if (git)
        add_git_files(out, git, arena);
    return true;
}
