#include <dirent.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "sources/git/reader.h"

enum { POINTER_FILE_LIMIT = 8192 };

/* After this many, libgit2 is worth its start: it reads on all cores at once. */
enum { FEW_BLOBS = 64 };

struct Repository {
    GitPaths paths;
    GitSession library, command;
    pthread_mutex_t blob_lock;
    atomic_bool library_reads_blobs;
    size_t command_turns; /* while it is not 0, the command is asked first; each blob takes one */
};

/* Asks libgit2, then the command, whose error is the one that a user can act on. */
#define ASK(operation, out, repository, ...)                                                                 \
    (((repository)->command_turns &&                                                                         \
      git_command_reader.operation(out, &(repository)->command, __VA_ARGS__)) ||                             \
     git_library_reader.operation(out, &(repository)->library, __VA_ARGS__) ||                               \
     git_command_reader.operation(out, &(repository)->command, __VA_ARGS__))

/* The folder that a file such as `.git` or `commondir` points to, or NULL. */
static const char *follow_pointer(const char *folder, const char *name, const char *prefix, Arena *arena) {
    FileContents contents;
    if (file_read(&contents, path_join(arena, folder, name), POINTER_FILE_LIMIT, arena) != 0 ||
        !str_starts(contents.bytes, prefix))
        return NULL;
    const char *target = str_copy(arena, str_trim(str_from(contents.bytes, strlen(prefix))));
    return file_real_path(path_join(arena, folder, target), arena);
}

static const char *git_dir_in(const char *folder, Arena *arena) {
    const char *git_dir = path_join(arena, folder, ".git");
    if (!file_is_folder(git_dir))
        git_dir = follow_pointer(folder, ".git", "gitdir:", arena);
    return git_dir && file_exists(path_join(arena, git_dir, "HEAD")) ? git_dir : NULL;
}

static const char *environment_path(const char *name, const char *base, Arena *arena) {
    const char *value = getenv(name);
    return value && *value && base ? path_normalize(arena, path_join(arena, base, value)) : NULL;
}

static bool is_ceiling(const char *folder) {
    const char *list = getenv("GIT_CEILING_DIRECTORIES");
    Str rest = str_of(list ? list : ""), ceiling;
    while (str_split(&rest, ':', &ceiling))
        if (str_is(ceiling, folder))
            return true;
    return false;
}

static GitPaths discover(const char *folder, Arena *arena) {
    for (const char *top = folder;;) {
        const char *git_dir = git_dir_in(top, arena);
        if (git_dir)
            return (GitPaths){.top = top, .git_dir = git_dir};
        const char *parent = path_parent(arena, top);
        if (strcmp(parent, top) == 0 || is_ceiling(parent))
            return (GitPaths){0};
        top = parent;
    }
}

/* Git's variables describe the repository of the current folder, and no other. */
static void apply_environment(GitPaths *paths, const char *folder, Arena *arena) {
    const char *here = file_real_path(".", arena);
    const char *git_dir = environment_path("GIT_DIR", here, arena),
               *top = environment_path("GIT_WORK_TREE", here, arena);
    top = top ? file_real_path(top, arena) : NULL;
    if (git_dir && top && path_below(top, folder))
        *paths = (GitPaths){.top = top, .git_dir = git_dir};
    else if (!paths->top || !here || !path_below(paths->top, here))
        return;
    /* Git changes to the top before it reads this one, wherever the hook has gone. */
    paths->index_file = environment_path("GIT_INDEX_FILE", paths->top, arena);
}

Repository *repository_find(const char *folder, Arena *arena) {
    GitPaths paths = discover(folder, arena);
    apply_environment(&paths, folder, arena);
    if (!paths.top)
        return NULL;
    const char *common_dir = follow_pointer(paths.git_dir, "commondir", "", arena);
    paths.common_dir = common_dir ? common_dir : paths.git_dir;
    if (!paths.index_file)
        paths.index_file = path_join(arena, paths.git_dir, "index");
    Repository *repository = arena_new(arena, Repository, 1);
    repository->paths = paths;
    repository->library = repository->command = (GitSession){&repository->paths, arena, NULL};
    pthread_mutex_init(&repository->blob_lock, NULL);
    return repository;
}

void repository_expect_little(Repository *repository) {
    Error unstarted; /* then libgit2 is asked */
    if (repository_is_ours(&repository->paths) && git_command_open(&repository->command, &unstarted))
        repository->command_turns = FEW_BLOBS;
}

void repository_close(Repository *repository) {
    if (!repository)
        return;
    git_library_reader.close(&repository->library);
    git_command_reader.close(&repository->command);
    pthread_mutex_destroy(&repository->blob_lock);
}

const GitPaths *repository_paths(const Repository *repository) {
    return &repository->paths;
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const GitEntry *)a)->path, ((const GitEntry *)b)->path);
}

static bool tidy(GitEntryList *list) {
    size_t kept = 0;
    array_sort(*list, compare_entries);
    for (size_t i = 0; i < list->count; i++)
        if (kept == 0 || compare_entries(&list->items[kept - 1], &list->items[i]) != 0)
            list->items[kept++] = list->items[i];
    list->count = kept;
    return true;
}

bool repository_list_index(GitEntryList *out, Repository *repository, Error *err) {
    const GitPaths *paths = &repository->paths;
    /* To Git a missing index is an empty one, which would pass as a change that deletes everything. */
    if (!file_exists(paths->index_file) && strcmp(path_name(paths->index_file), "index") != 0)
        return fail(err, "GIT_INDEX_FILE names %s, which does not exist. Correct the variable, or unset it.",
                    paths->index_file);
    return ASK(list_index, out, repository, err) && tidy(out);
}

bool repository_list_commit(GitEntryList *out, Repository *repository, const char *commit, Error *err) {
    return ASK(list_commit, out, repository, commit, err) && tidy(out);
}

bool repository_resolve(const char **out, Repository *repository, const char *revision, Error *err) {
    return ASK(resolve, out, repository, revision, err);
}

bool repository_merge_base(const char **out, Repository *repository, const char *a, const char *b,
                           Error *err) {
    return ASK(merge_base, out, repository, a, b, err);
}

bool repository_config(const char **out, Repository *repository, const char *key, Error *err) {
    /* libgit2 does not read a work tree's own configuration. */
    if (file_exists(path_join(repository->command.arena, repository->paths.git_dir, "config.worktree")))
        return git_command_reader.config(out, &repository->command, key, err);
    return ASK(config, out, repository, key, err);
}

static bool read_blob_quickly(Str *out, Repository *repository, const char *id, Arena *arena, Error *err) {
    bool ok =
        repository->command_turns && git_command_reader.read_blob(out, &repository->command, id, arena, err);
    repository->command_turns = ok ? repository->command_turns - 1 : 0;
    return ok;
}

/* Once libgit2 has read one blob, it has the repository open, and its store of objects locks itself. */
bool repository_read_blob(Str *out, Repository *repository, const char *id, Arena *arena, Error *err) {
    bool is_shared = repository->library_reads_blobs;
    if (is_shared && git_library_reader.read_blob(out, &repository->library, id, arena, err))
        return true;
    pthread_mutex_lock(&repository->blob_lock);
    bool ok = read_blob_quickly(out, repository, id, arena, err);
    if (!ok && !is_shared && git_library_reader.read_blob(out, &repository->library, id, arena, err))
        repository->library_reads_blobs = ok = true;
    ok = ok || git_command_reader.read_blob(out, &repository->command, id, arena, err);
    pthread_mutex_unlock(&repository->blob_lock);
    return ok;
}

void repository_prefetch(Repository *repository, StringList ids) {
    DIR *packs = opendir(path_join(repository->command.arena, repository->paths.common_dir, "objects/pack"));
    if (!packs)
        return;
    const struct dirent *found = readdir(packs);
    while (found && !str_ends(str_of(found->d_name), ".promisor"))
        found = readdir(packs);
    if (found)
        git_command_prefetch(&repository->command, ids);
    closedir(packs);
}

bool repository_is_shallow(const Repository *repository) {
    return file_exists(path_join(repository->library.arena, repository->paths.common_dir, "shallow"));
}

bool repository_is_ours(const GitPaths *paths) {
    struct stat status;
    return stat(paths->common_dir, &status) == 0 && status.st_uid == geteuid();
}
