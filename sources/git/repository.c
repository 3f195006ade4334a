#include <dirent.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "sources/git/reader.h"

enum { POINTER_FILE_LIMIT = 8192 };

struct Repository {
    GitPaths paths;
    GitSession session;
    const GitReader *reader; /* NULL until it is chosen */
    pthread_mutex_t lock;    /* for that choice, and for the command's one stream of objects */
};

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
    repository->session = (GitSession){&repository->paths, arena, NULL};
    pthread_mutex_init(&repository->lock, NULL);
    return repository;
}

static bool is_partial(const Repository *repository) {
    DIR *packs = opendir(path_join(repository->session.arena, repository->paths.common_dir, "objects/pack"));
    if (!packs)
        return false;
    const struct dirent *found = readdir(packs);
    while (found && !str_ends(str_of(found->d_name), ".promisor"))
        found = readdir(packs);
    closedir(packs);
    return found != NULL;
}

static const GitReader *reader_of(Repository *repository) {
    pthread_mutex_lock(&repository->lock);
    if (!repository->reader) {
        bool is_whole = !repository_is_shallow(repository) && !is_partial(repository);
        repository->reader =
            is_whole && git_library_open(&repository->session) ? &git_library_reader : &git_command_reader;
    }
    pthread_mutex_unlock(&repository->lock);
    return repository->reader;
}

void repository_prefer_command(Repository *repository) {
    Error unstarted; /* then libgit2 is tried */
    if (!repository->reader && repository_is_ours(&repository->paths) &&
        git_command_open(&repository->session, &unstarted))
        repository->reader = &git_command_reader;
    repository->session.needs_no_stamps = true;
}

void repository_close(Repository *repository) {
    if (!repository)
        return;
    if (repository->reader)
        repository->reader->close(&repository->session);
    pthread_mutex_destroy(&repository->lock);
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
    return reader_of(repository)->list_index(out, &repository->session, err) && tidy(out);
}

bool repository_list_commit(GitEntryList *out, Repository *repository, const char *commit, Error *err) {
    return reader_of(repository)->list_commit(out, &repository->session, commit, err) && tidy(out);
}

bool repository_resolve(const char **out, Repository *repository, const char *revision, Error *err) {
    return reader_of(repository)->resolve(out, &repository->session, revision, err);
}

bool repository_merge_base(const char **out, Repository *repository, const char *a, const char *b,
                           Error *err) {
    return reader_of(repository)->merge_base(out, &repository->session, a, b, err);
}

/* libgit2 reads neither a work tree's own configuration nor the variables that point Git at other settings.
 */
bool repository_config(const char **out, Repository *repository, const char *key, Error *err) {
    bool needs_command =
        getenv("GIT_CONFIG_GLOBAL") || getenv("GIT_CONFIG_SYSTEM") || getenv("GIT_CONFIG_COUNT") ||
        getenv("GIT_CONFIG_PARAMETERS") ||
        file_exists(path_join(repository->session.arena, repository->paths.git_dir, "config.worktree"));
    return (needs_command ? &git_command_reader : reader_of(repository))
        ->config(out, &repository->session, key, err);
}

bool repository_walk(Repository *repository, const char *start, size_t most, CommitVisitor *visit,
                     void *context, Error *err) {
    return reader_of(repository)->walk(&repository->session, start, most, visit, context, err);
}

bool repository_compare(DifferenceList *out, Repository *repository, CommitPair pair, Arena *arena,
                        Error *err) {
    *out = (DifferenceList){0};
    if (pair.before)
        return reader_of(repository)->compare(out, &repository->session, pair, arena, err);
    GitEntryList files = {0};
    bool ok = repository_list_commit(&files, repository, pair.after, err);
    for (size_t i = 0; i < files.count; i++)
        array_push(arena, *out, (Difference){{files.items[i].path}, files.items[i]});
    return ok;
}

bool repository_read_blob(Str *out, Repository *repository, const char *id, Arena *arena, Error *err) {
    if (reader_of(repository) == &git_library_reader) /* Its store of objects locks itself. */
        return git_library_reader.read_blob(out, &repository->session, id, arena, err);
    pthread_mutex_lock(&repository->lock);
    bool ok = git_command_reader.read_blob(out, &repository->session, id, arena, err);
    pthread_mutex_unlock(&repository->lock);
    return ok;
}

void repository_prefetch(Repository *repository, StringList ids) {
    if (is_partial(repository))
        git_command_prefetch(&repository->session, ids);
}

bool repository_is_shallow(const Repository *repository) {
    return file_exists(path_join(repository->session.arena, repository->paths.common_dir, "shallow"));
}

bool repository_is_ours(const GitPaths *paths) {
    struct stat status;
    return stat(paths->common_dir, &status) == 0 && status.st_uid == geteuid();
}
