/* Reads a repository through libgit2. The library is loaded on first use, because linking it would
 * cost every run several milliseconds. */
#include <git2.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/library.h"
#include "base/path.h"
#include "sources/git/reader.h"

/* clang-format off */
#define EACH_FUNCTION(X) \
    X(libgit2_init) X(libgit2_opts) X(error_last) X(buf_dispose) X(oid_fromstr) X(oid_tostr_s) \
    X(repository_open_bare) X(repository_free) X(repository_odb) X(repository_is_shallow) \
    X(repository_config_snapshot) X(config_get_path) X(config_free) \
    X(index_open) X(index_entrycount) X(index_get_byindex) X(index_free) \
    X(revparse_single) X(object_id) X(object_free) X(merge_base) \
    X(tree_walk) X(tree_entry_name) X(tree_entry_id) X(tree_entry_filemode) \
    X(odb_read) X(odb_free) X(odb_object_data) X(odb_object_size) X(odb_object_free)
/* clang-format on */

#define DECLARE(name) __typeof__(git_##name) *name; /* NOLINT(bugprone-macro-parentheses): a declarator */
static struct { EACH_FUNCTION(DECLARE) } git;
static bool is_loaded;

enum { SHA1_DIGITS = 40 };

typedef struct {
    git_repository *repository; /* NULL if it could not be opened */
    git_odb *objects;
} State;

static void load(void) {
#define SYMBOL(name) {"git_" #name, &git.name},
    const LibrarySymbol symbols[] = {EACH_FUNCTION(SYMBOL)};
    Error unused; /* the git command stands in */
    is_loaded = library_load("libgit2.so." LIBGIT2_SOVERSION, symbols, COUNT(symbols), &unused) &&
                git.libgit2_init() > 0;
    /* Hashing each object again would double the time to read it. Git does not, and zlib has a checksum. */
    if (is_loaded)
        git.libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
#if LIBGIT2_VER_MAJOR > 1 || LIBGIT2_VER_MINOR >= 5
    /* The check guards against a stranger's configuration running programs, and libgit2 runs none. */
    if (is_loaded)
        git.libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
#endif
}

static bool succeeded(int code, Error *err) {
    const git_error *last = code < 0 ? git.error_last() : NULL;
    return code >= 0 || fail(err, "%s", last ? last->message : "libgit2 failed");
}

static bool open_state(State **out, GitSession *session, Error *err) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!session->state) {
        State *state = session->state = arena_new(session->arena, State, 1);
        if (is_loaded && git.repository_open_bare(&state->repository, session->paths->git_dir) == 0)
            git.repository_odb(&state->objects, state->repository);
    }
    *out = session->state;
    return (*out)->objects || fail(err, "libgit2 cannot open this repository");
}

static const char *id_text(const git_oid *id, Arena *arena) {
    return str_copy(arena, str_of(git.oid_tostr_s(id)));
}

static bool list_index(GitEntryList *out, GitSession *session, Error *err) {
    State *state = NULL;
    git_index *index = NULL;
    if (!open_state(&state, session, err) ||
        !succeeded(git.index_open(&index, session->paths->index_file), err))
        return false;
    *out = (GitEntryList){0};
    for (size_t i = 0, count = git.index_entrycount(index); i < count; i++) {
        const git_index_entry *entry = git.index_get_byindex(index, i);
        array_push(session->arena, *out,
                   (GitEntry){.path = str_copy(session->arena, str_of(entry->path)),
                              .id = id_text(&entry->id, session->arena),
                              .mode = entry->mode,
                              .stamp = git_stamp(entry->file_size, (uint32_t)entry->mtime.seconds,
                                                 entry->mtime.nanoseconds, (uint32_t)entry->ctime.seconds,
                                                 entry->ctime.nanoseconds),
                              .is_unmerged = GIT_INDEX_ENTRY_STAGE(entry) != 0,
                              .is_sparse = (entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE) != 0});
    }
    git.index_free(index);
    return true;
}

typedef struct {
    GitEntryList entries;
    Arena *arena;
} Listing;

static int add_tree_entry(const char *folder, const git_tree_entry *entry, void *payload) {
    Listing *listing = payload;
    GitEntry added = {.mode = git.tree_entry_filemode(entry)};
    if (added.mode == GIT_FILEMODE_TREE)
        return 0;
    added.path = path_join(listing->arena, folder, git.tree_entry_name(entry));
    added.id = id_text(git.tree_entry_id(entry), listing->arena);
    array_push(listing->arena, listing->entries, added);
    return 0;
}

static bool look_up(git_object **out, GitSession *session, const char *revision, const char *type,
                    Error *err) {
    State *state = NULL;
    return open_state(&state, session, err) &&
           succeeded(git.revparse_single(out, state->repository,
                                         arena_printf(session->arena, "%s^{%s}", revision, type)),
                     err);
}

static bool list_commit(GitEntryList *out, GitSession *session, const char *commit, Error *err) {
    git_object *tree = NULL;
    if (!look_up(&tree, session, commit, "tree", err))
        return false;
    Listing listing = {.arena = session->arena};
    int code = git.tree_walk((git_tree *)tree, GIT_TREEWALK_PRE, add_tree_entry, &listing);
    git.object_free(tree);
    *out = listing.entries;
    return succeeded(code, err);
}

static bool resolve(const char **out, GitSession *session, const char *revision, Error *err) {
    git_object *commit = NULL;
    if (!look_up(&commit, session, revision, "commit", err))
        return false;
    *out = id_text(git.object_id(commit), session->arena);
    git.object_free(commit);
    return true;
}

static bool parse_id(git_oid *out, const char *id, Error *err) {
    return (strlen(id) == SHA1_DIGITS && git.oid_fromstr(out, id) == 0) ||
           fail(err, "libgit2 cannot read the id %s", id);
}

static bool merge_base(const char **out, GitSession *session, const char *a, const char *b, Error *err) {
    State *state = NULL;
    git_oid first, second, base;
    if (!open_state(&state, session, err) || !parse_id(&first, a, err) || !parse_id(&second, b, err))
        return false;
    if (git.repository_is_shallow(state->repository))
        return fail(err, "libgit2 cannot walk a shallow history");
    if (!succeeded(git.merge_base(&base, state->repository, &first, &second), err))
        return false;
    *out = id_text(&base, session->arena);
    return true;
}

/* libgit2 does not read the variables by which Git is pointed at other settings. */
static bool is_configured_by_environment(void) {
    return getenv("GIT_CONFIG_GLOBAL") || getenv("GIT_CONFIG_SYSTEM") || getenv("GIT_CONFIG_COUNT") ||
           getenv("GIT_CONFIG_PARAMETERS");
}

static bool config(const char **out, GitSession *session, const char *key, Error *err) {
    State *state = NULL;
    git_config *settings = NULL;
    git_buf value = {0};
    if (is_configured_by_environment())
        return fail(err, "libgit2 cannot see this configuration");
    if (!open_state(&state, session, err) ||
        !succeeded(git.repository_config_snapshot(&settings, state->repository), err))
        return false;
    int code = git.config_get_path(&value, settings, key);
    *out = code == 0 ? str_copy(session->arena, (Str){value.ptr, value.size}) : NULL;
    git.buf_dispose(&value);
    git.config_free(settings);
    return code == GIT_ENOTFOUND || succeeded(code, err);
}

static bool read_blob(Str *out, GitSession *session, const char *id, Arena *arena, Error *err) {
    State *state = NULL;
    git_oid parsed;
    git_odb_object *object = NULL;
    if (!open_state(&state, session, err) || !parse_id(&parsed, id, err) ||
        !succeeded(git.odb_read(&object, state->objects, &parsed), err))
        return false;
    Str bytes = {git.odb_object_data(object), git.odb_object_size(object)};
    *out = (Str){str_copy(arena, bytes), bytes.size};
    git.odb_object_free(object);
    return true;
}

static void close_session(GitSession *session) {
    const State *state = session->state;
    if (state && state->repository) {
        git.odb_free(state->objects);
        git.repository_free(state->repository);
    }
    session->state = NULL;
}

const GitReader git_library_reader = {list_index, list_commit, resolve,      merge_base,
                                      config,     read_blob,   close_session};
