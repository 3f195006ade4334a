/* The snapshot of the files on disk. Links are never followed, unless one is named. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "base/hash.h"
#include "base/path.h"
#include "sources/ignore.h"
#include "sources/snapshot.h"

typedef struct {
    const char *path;
    const IgnoreRules *rules;
    bool is_whole; /* all in it is wanted, not only what was named */
    bool is_ignored;
    bool lists_ignored;
} Folder;

typedef struct {
    Snapshot *snapshot;
    const Project *project;
    Array(Folder) pending;
    Map tracked; /* the hashes of the paths in Git's index, and of their folders */
    Arena *arena;
} Walk;

static bool load_tracked(Walk *walk, Error *err) {
    GitEntryList index = {0};
    if (walk->project->repository && !repository_list_index(&index, walk->project->repository, err))
        return false;
    for (size_t i = 0; i < index.count; i++) {
        const char *path = index.items[i].path;
        for (const char *end = path; *end; end += *end == '/') {
            end = strchrnul(end, '/');
            *map_at(&walk->tracked, hash_str((Str){path, (size_t)(end - path)})) = 1;
        }
    }
    return true;
}

static unsigned type_of(DIR *listing, const struct dirent *item, bool follow) {
    struct stat status;
    if (item->d_type != DT_UNKNOWN && !follow)
        return item->d_type;
    /* What cannot even be looked at is taken as a file, and reported when it cannot be read. */
    return fstatat(dirfd(listing), item->d_name, &status, follow ? 0 : AT_SYMLINK_NOFOLLOW) == 0
               ? IFTODT(status.st_mode)
               : DT_REG;
}

static void add_entry(Walk *walk, const Folder *item, EntryKind kind, bool is_tracked) {
    array_push(
        walk->arena, walk->snapshot->entries,
        (SnapshotEntry){.path = item->path, .kind = kind, .is_ignored = item->is_ignored && !is_tracked});
}

static bool is_other_repository(const Walk *walk, const char *path) {
    const Project *project = walk->project;
    return project->repository && project_naming(project, path) != PLACE_ABOVE_NAMED &&
           file_exists(path_join(walk->arena, project->top, path_join(walk->arena, path, ".git")));
}

static void add_item(Walk *walk, const Folder *item, unsigned type, bool is_tracked) {
    if (type == DT_REG)
        add_entry(walk, item, ENTRY_FILE, is_tracked);
    else if (type != DT_DIR)
        add_entry(walk, item, type == DT_LNK ? ENTRY_LINK : ENTRY_SPECIAL, is_tracked);
    else if (is_other_repository(walk, item->path))
        add_entry(walk, item, ENTRY_REPOSITORY, is_tracked);
    else
        array_push(walk->arena, walk->pending, *item);
}

static void visit(Walk *walk, const Folder *folder, DIR *listing, const struct dirent *found) {
    Folder item = *folder;
    item.path = path_join(walk->arena, folder->path, found->d_name);
    Naming naming = project_naming(walk->project, item.path);
    if (!folder->is_whole && naming == PLACE_OUTSIDE && strcmp(found->d_name, ".gitattributes") != 0)
        return;
    unsigned type = type_of(listing, found, naming == PLACE_NAMED);
    item.is_whole |= naming == PLACE_NAMED;
    item.is_ignored = folder->is_ignored || ignore_rules_match(folder->rules, item.path, type == DT_DIR);
    item.lists_ignored |= item.is_ignored && naming == PLACE_NAMED;
    bool is_tracked = map_get(&walk->tracked, hash_str(str_of(item.path))) != 0;
    if (!item.is_ignored || is_tracked || item.lists_ignored || naming != PLACE_OUTSIDE)
        add_item(walk, &item, type, is_tracked);
}

static int list_folder(Walk *walk, Folder folder) {
    array_push(walk->arena, walk->snapshot->folders, folder.path);
    DIR *listing = opendir(path_join(walk->arena, walk->project->top, folder.path));
    if (!listing)
        return errno;
    folder.rules = ignore_rules_enter(folder.rules, walk->project, folder.path, walk->arena);
    for (;;) {
        errno = 0;
        const struct dirent *found = readdir(listing);
        if (!found)
            break;
        if (!str_in(str_of(found->d_name), ". .. .git .hg .svn .jj"))
            visit(walk, &folder, listing, found);
    }
    int code = errno;
    closedir(listing);
    return code;
}

/* Debian's source packages ignore all that is not packaging. Without an index, that would leave nothing. */
static int list_top(Walk *walk, Folder top) {
    static const IgnoreRules lenient = {.drops_catch_all = true};
    int code = list_folder(walk, top);
    if (code != 0 || walk->project->repository || walk->snapshot->entries.count || walk->pending.count)
        return code;
    top.rules = &lenient;
    return list_folder(walk, top);
}

bool snapshot_of_disk(Snapshot *out, const Project *project, bool with_ignored, Arena *arena, Error *err) {
    *out = (Snapshot){.project = project};
    Walk walk = {.snapshot = out, .project = project, .tracked = {.arena = arena}, .arena = arena};
    Folder top = {.path = "", .lists_ignored = with_ignored};
    top.is_whole = project_naming(project, "") == PLACE_NAMED || project->reads_top ||
                   (project->repository && project->reads_all);
    if (!load_tracked(&walk, err) || !ignore_rules_open(&top.rules, project, arena, err))
        return false;
    int code = list_top(&walk, top);
    if (code != 0)
        return fail(err, "cannot list %s: %s. Check its permissions.", project->top, file_error_text(code));
    while (walk.pending.count) {
        Folder folder = walk.pending.items[--walk.pending.count];
        code = list_folder(&walk, folder);
        if (code != 0)
            array_push(arena, out->entries,
                       (SnapshotEntry){.path = folder.path,
                                       .kind = ENTRY_UNREADABLE,
                                       .problem = file_error_text(code),
                                       .is_ignored = folder.is_ignored});
    }
    snapshot_finish(out, arena);
    return true;
}
