/* Reads a repository through libgit2. The library is loaded on first use, because linking it would
 * cost every run several milliseconds. */
#include <git2.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/library.h"
#include "base/path.h"
#include "sources/git/hunks.h"
#include "sources/git/reader.h"

/* clang-format off */
#define EACH_FUNCTION(X) \
    X(libgit2_init) X(libgit2_opts) X(error_last) X(buf_dispose) X(oid_fromstr) X(oid_tostr_s) \
    X(repository_open_bare) X(repository_free) X(repository_odb) \
    X(repository_config_snapshot) X(config_get_path) X(config_free) \
    X(index_open) X(index_entrycount) X(index_get_byindex) X(index_free) \
    X(revparse_single) X(object_id) X(object_free) X(merge_base) \
    X(tree_walk) X(tree_entry_name) X(tree_entry_id) X(tree_entry_filemode) \
    X(odb_read) X(odb_free) X(odb_object_data) X(odb_object_size) X(odb_object_free) \
    X(revwalk_new) X(revwalk_push) X(revwalk_simplify_first_parent) X(revwalk_next) X(revwalk_free) \
    X(commit_lookup) X(commit_parent_id) X(commit_author) X(commit_summary) X(commit_time) \
    X(tree_lookup) X(tree_entrycount) X(tree_entry_byindex) X(tree_entry_byname) X(oid_equal) \
    X(diff_tree_to_tree) X(diff_find_similar) X(diff_num_deltas) X(diff_get_delta) X(diff_free) \
    X(patch_from_buffers) X(patch_to_buf) X(patch_free)
/* clang-format on */

#define LIBRARY_NAME(name) git_##name
LIBRARY(git, EACH_FUNCTION)

enum { SHA1_DIGITS = 40, FOLDER_DEPTH_LIMIT = 64 };

typedef struct {
    git_repository *repository;
    git_odb *objects;
    git_index *index; /* as it was when the session opened; NULL once it has been listed */
} State;

static bool is_loaded;

static void start_library(void) {
    Error unused; /* the git command stands in */
    is_loaded = git_load("libgit2.so." LIBGIT2_SOVERSION, &unused) && git.libgit2_init() > 0;
    if (!is_loaded)
        return;
    /* Hashing each object again would double the time to read it. Git does not, and zlib has a checksum. */
    git.libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    /* The check guards against a stranger's configuration running programs, and libgit2 runs none. */
    git.libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
}

static bool load(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_library);
    return is_loaded;
}

static bool succeeded(int code, Error *err) {
    const git_error *last = code < 0 ? git.error_last() : NULL;
    return code >= 0 || fail(err, "a Git object is missing or damaged (%s). Run `git fsck`",
                             last ? last->message : "libgit2 failed");
}

static void close_session(GitSession *session) {
    const State *state = session->state;
    git.index_free(state->index);
    git.odb_free(state->objects);
    git.repository_free(state->repository);
    session->state = NULL;
}

bool git_library_open(GitSession *session) {
    if (!load())
        return false;
    State *state = session->state = arena_new(session->arena, State, 1);
    if (git.repository_open_bare(&state->repository, session->paths->git_dir) == 0 &&
        git.repository_odb(&state->objects, state->repository) == 0 &&
        git.index_open(&state->index, session->paths->index_file) == 0)
        return true;
    close_session(session);
    return false;
}

static git_repository *repository_of(const GitSession *session) {
    return ((const State *)session->state)->repository;
}

static const char *id_text(const git_oid *id, Arena *arena) {
    return str_copy(arena, str_of(git.oid_tostr_s(id)));
}

static bool list_index(GitEntryList *out, GitSession *session, Error *err) {
    State *state = session->state;
    git_index *index = state->index;
    state->index = NULL;
    if (!index && !succeeded(git.index_open(&index, session->paths->index_file), err))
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

static int look_up(git_object **out, const GitSession *session, const char *revision, const char *type,
                   Arena *arena) {
    return git.revparse_single(out, repository_of(session), arena_printf(arena, "%s^{%s}", revision, type));
}

static bool list_commit(GitEntryList *out, GitSession *session, const char *commit, Error *err) {
    git_object *tree = NULL;
    if (!succeeded(look_up(&tree, session, commit, "tree", session->arena), err))
        return false;
    Listing listing = {.arena = session->arena};
    int code = git.tree_walk((git_tree *)tree, GIT_TREEWALK_PRE, add_tree_entry, &listing);
    git.object_free(tree);
    *out = listing.entries;
    return succeeded(code, err);
}

/* Git knows more ways to name a commit than libgit2 does. */
static bool resolve(const char **out, GitSession *session, const char *revision, Error *err) {
    git_object *commit = NULL;
    if (look_up(&commit, session, revision, "commit", session->arena) < 0)
        return git_command_reader.resolve(out, &(GitSession){session->paths, session->arena}, revision, err);
    *out = id_text(git.object_id(commit), session->arena);
    git.object_free(commit);
    return true;
}

static bool parse_id(git_oid *out, const char *id, Error *err) {
    return (strlen(id) == SHA1_DIGITS && git.oid_fromstr(out, id) == 0) ||
           fail(err, "libgit2 cannot read the id %s", id);
}

static bool merge_base(const char **out, GitSession *session, const char *a, const char *b, Error *err) {
    git_oid first, second, base;
    if (!parse_id(&first, a, err) || !parse_id(&second, b, err))
        return false;
    int code = git.merge_base(&base, repository_of(session), &first, &second);
    *out = code == 0 ? id_text(&base, session->arena) : NULL;
    return code == GIT_ENOTFOUND || succeeded(code, err);
}

static bool config(const char **out, GitSession *session, const char *key, Error *err) {
    git_config *settings = NULL;
    git_buf value = {0};
    int code = git.repository_config_snapshot(&settings, repository_of(session));
    if (code == 0)
        code = git.config_get_path(&value, settings, key);
    *out = code == 0 ? str_copy(session->arena, (Str){value.ptr, value.size}) : NULL;
    git.buf_dispose(&value);
    git.config_free(settings);
    return code == 0 || code == GIT_ENOTFOUND || fail(err, "cannot read %s from Git's configuration", key);
}

static bool read_blob(Str *out, GitSession *session, const char *id, Arena *arena, Error *err) {
    git_oid parsed;
    git_odb_object *object = NULL;
    if (!parse_id(&parsed, id, err) ||
        !succeeded(git.odb_read(&object, ((const State *)session->state)->objects, &parsed), err))
        return false;
    Str bytes = {git.odb_object_data(object), git.odb_object_size(object)};
    *out = (Str){str_copy(arena, bytes), bytes.size};
    git.odb_object_free(object);
    return true;
}

static bool visit_commit(git_commit *commit, CommitVisitor *visit, void *context) {
    Arena scratch = {0};
    const git_oid *parent = git.commit_parent_id(commit, 0), *merged = git.commit_parent_id(commit, 1);
    const char *subject = git.commit_summary(commit);
    bool goes_on = visit(context, &(GitCommit){id_text(git.object_id((git_object *)commit), &scratch),
                                               parent ? id_text(parent, &scratch) : NULL,
                                               merged ? id_text(merged, &scratch) : NULL,
                                               str_of(git.commit_author(commit)->name),
                                               str_of(subject ? subject : ""), git.commit_time(commit)});
    git.object_free((git_object *)commit);
    arena_free(&scratch);
    return goes_on;
}

static bool walk(GitSession *session, const char *start, size_t most, CommitVisitor *visit, void *context,
                 Error *err) {
    git_revwalk *walker = NULL;
    git_oid id;
    if (!parse_id(&id, start, err) || !succeeded(git.revwalk_new(&walker, repository_of(session)), err))
        return false;
    git.revwalk_simplify_first_parent(walker);
    int code = git.revwalk_push(walker, &id);
    for (size_t count = 0; code == 0 && count < most && (code = git.revwalk_next(&id, walker)) == 0;
         count++) {
        git_commit *commit = NULL;
        code = git.commit_lookup(&commit, repository_of(session), &id);
        if (code == 0 && !visit_commit(commit, visit, context))
            break;
    }
    git.revwalk_free(walker);
    return code == GIT_ITEROVER || succeeded(code, err);
}

typedef struct {
    git_repository *repository;
    StringList paths;
    Arena *arena;
} Narrowing;

static void list_unequal(Narrowing *job, git_tree *const trees[2], const char *folder, unsigned depth);

/* NOLINTNEXTLINE(misc-no-recursion): bounded by FOLDER_DEPTH_LIMIT */
static void add_unequal(Narrowing *job, const git_tree_entry *const entries[2], const char *folder,
                        unsigned depth) {
    const char *path = path_join(job->arena, folder, git.tree_entry_name(entries[0]));
    git_tree *inner[2] = {NULL, NULL};
    for (size_t i = 0; i < 2 && entries[1] && depth < FOLDER_DEPTH_LIMIT; i++)
        if (git.tree_entry_filemode(entries[i]) == GIT_FILEMODE_TREE)
            git.tree_lookup(&inner[i], job->repository, git.tree_entry_id(entries[i]));
    if (inner[0] && inner[1])
        list_unequal(job, inner, path, depth + 1);
    else
        array_push(job->arena, job->paths, path);
    git.object_free((git_object *)inner[0]);
    git.object_free((git_object *)inner[1]);
}

/* libgit2 reads every folder of both trees, even where they are the same, unless it is given paths. */
/* NOLINTNEXTLINE(misc-no-recursion): bounded by FOLDER_DEPTH_LIMIT */
static void list_unequal(Narrowing *job, git_tree *const trees[2], const char *folder, unsigned depth) {
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0, count = git.tree_entrycount(trees[side]); i < count; i++) {
            const git_tree_entry *own = git.tree_entry_byindex(trees[side], i);
            const git_tree_entry *other = git.tree_entry_byname(trees[!side], git.tree_entry_name(own));
            bool is_same = other && git.oid_equal(git.tree_entry_id(own), git.tree_entry_id(other)) &&
                           git.tree_entry_filemode(own) == git.tree_entry_filemode(other);
            if (!other || (side == 0 && !is_same))
                add_unequal(job, (const git_tree_entry *[]){own, other}, folder, depth);
        }
    }
}

static int diff_trees(git_diff **out, git_repository *repository, git_tree *const trees[2], Arena *arena) {
    Narrowing job = {repository, .arena = arena};
    list_unequal(&job, trees, "", 0);
    git_diff_options options = {GIT_DIFF_OPTIONS_VERSION,
                                GIT_DIFF_DISABLE_PATHSPEC_MATCH | GIT_DIFF_INCLUDE_TYPECHANGE,
                                GIT_SUBMODULE_IGNORE_NONE,
                                {(char **)job.paths.items, job.paths.count}};
    return git.diff_tree_to_tree(out, repository, trees[0], trees[1], &options);
}

/* Like Git, it pairs equal files however many there are, and similar ones up to a limit. */
static int find_renames(git_diff *diff) {
    git_diff_find_options equal = {GIT_DIFF_FIND_OPTIONS_VERSION,
                                   GIT_DIFF_FIND_RENAMES | GIT_DIFF_FIND_EXACT_MATCH_ONLY,
                                   .rename_limit = SIZE_MAX};
    git_diff_find_options similar = {GIT_DIFF_FIND_OPTIONS_VERSION, GIT_DIFF_FIND_RENAMES,
                                     .rename_limit = 1000};
    int code = git.diff_find_similar(diff, &equal);
    return code < 0 ? code : git.diff_find_similar(diff, &similar);
}

static GitEntry entry_of(const git_diff_file *file, Arena *arena) {
    return (GitEntry){str_copy(arena, str_of(file->path)), file->mode ? id_text(&file->id, arena) : NULL,
                      file->mode};
}

static bool compare(DifferenceList *out, GitSession *session, CommitPair pair, Arena *arena, Error *err) {
    git_tree *trees[2] = {NULL, NULL};
    git_diff *diff = NULL;
    bool ok = succeeded(look_up((git_object **)&trees[0], session, pair.before, "tree", arena), err) &&
              succeeded(look_up((git_object **)&trees[1], session, pair.after, "tree", arena), err) &&
              succeeded(diff_trees(&diff, repository_of(session), trees, arena), err) &&
              (!pair.finds_renames || succeeded(find_renames(diff), err));
    for (size_t i = 0; ok && i < git.diff_num_deltas(diff); i++) {
        const git_diff_delta *delta = git.diff_get_delta(diff, i);
        array_push(arena, *out,
                   (Difference){entry_of(&delta->old_file, arena), entry_of(&delta->new_file, arena)});
    }
    git.diff_free(diff);
    git.object_free((git_object *)trees[0]);
    git.object_free((git_object *)trees[1]);
    return ok;
}

bool hunks_can_write(Error *err) {
    return load() ||
           fail(err, "writing a diff needs libgit2. Install it (libgit2-" LIBGIT2_SOVERSION " on Debian).");
}

bool hunks_write(Buffer *diff, Str before, Str after, Error *err) {
    git_diff_options options = {GIT_DIFF_OPTIONS_VERSION, GIT_DIFF_FORCE_TEXT, .context_lines = 3};
    git_patch *patch = NULL;
    git_buf text = {0};
    if (!hunks_can_write(err))
        return false;
    bool ok = (git.patch_from_buffers(&patch, before.data, before.size, NULL, after.data, after.size, NULL,
                                      &options) == 0 &&
               git.patch_to_buf(&text, patch) == 0) ||
              fail(err, "libgit2 cannot write the diff. Is the file too large?");
    Str whole = {text.ptr, text.size};
    if (ok && whole.size)
        buffer_add(diff, str_from(whole, min_size(str_find(whole, "\n@@ ") + 1, whole.size)));
    git.buf_dispose(&text);
    git.patch_free(patch);
    return ok;
}

const GitReader git_library_reader = {list_index, list_commit, resolve, merge_base,   config,
                                      read_blob,  walk,        compare, close_session};
