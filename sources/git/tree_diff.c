/* A tree object is a run of "MODE NAME\0ID", sorted as if each folder's name ended in a slash. */
#include "sources/git/tree_diff.h"

#include <stdlib.h>

enum { MODE_FOLDER = 0040000, LONGEST_PATH = 4096 };

typedef struct {
    Str rest;
    size_t id_size;
    /* The current entry. Past the last one, `id` is NULL. */
    Str name;
    const char *id;
    uint32_t mode;
} TreeCursor;

typedef struct {
    Repository *repository;
    DifferenceList files, folders; /* the folders are still to be compared */
    Arena *arena;
} TreeWalk;

static void advance(TreeCursor *tree) {
    const char *start = tree->rest.data, *end = memchr(start, '\0', tree->rest.size);
    const char *space = end ? strchr(start, ' ') : NULL;
    tree->id = NULL;
    if (!space || (size_t)(end - start) + tree->id_size >= tree->rest.size)
        return;
    tree->mode = (uint32_t)strtoul(start, NULL, 8);
    tree->name = str_of(space + 1);
    tree->id = end + 1;
    tree->rest = str_from(tree->rest, (size_t)(tree->id - start) + tree->id_size);
}

static bool open_tree(TreeCursor *out, Repository *repository, const char *id, Arena *arena, Error *err) {
    *out = (TreeCursor){.rest = str_of(""), .id_size = id ? strlen(id) / 2 : 0};
    if (id && !repository_read_blob(&out->rest, repository, id, arena, err))
        return false;
    advance(out);
    return true;
}

static size_t byte_at(const TreeCursor *tree, size_t at) {
    if (at < tree->name.size)
        return (unsigned char)tree->name.data[at];
    return (tree->mode & GIT_MODE_TYPE) == MODE_FOLDER ? '/' : 0;
}

static int compare_cursors(const TreeCursor *a, const TreeCursor *b) {
    if (!a->id || !b->id)
        return a->id ? -1 : 1;
    size_t shared = min_size(a->name.size, b->name.size);
    int order = memcmp(a->name.data, b->name.data, shared);
    return order ? order : compare_sizes(byte_at(a, shared), byte_at(b, shared));
}

static GitEntry entry_at(const TreeCursor *tree, const char *path, Arena *arena) {
    static const char digits[] = "0123456789abcdef";
    if (!tree)
        return (GitEntry){.path = path};
    char *id = arena_new(arena, char, 2 * tree->id_size + 1);
    for (size_t i = 0; i < tree->id_size; i++) {
        id[2 * i] = digits[(unsigned char)tree->id[i] >> 4];
        id[2 * i + 1] = digits[tree->id[i] & 15];
    }
    return (GitEntry){.path = path, .id = id, .mode = tree->mode};
}

/* Either side may be NULL. */
static void note(TreeWalk *walk, const char *folder, const TreeCursor *before, const TreeCursor *after) {
    const TreeCursor *either = before ? before : after;
    if (before && after && (before->mode & GIT_MODE_TYPE) == (after->mode & GIT_MODE_TYPE) &&
        str_equal((Str){before->id, before->id_size}, (Str){after->id, after->id_size}))
        return;
    const char *path = arena_printf(walk->arena, "%s%s%s", folder, *folder ? "/" : "", either->name.data);
    DifferenceList *list = (either->mode & GIT_MODE_TYPE) == MODE_FOLDER ? &walk->folders : &walk->files;
    array_push(walk->arena, *list,
               (Difference){entry_at(before, path, walk->arena), entry_at(after, path, walk->arena)});
}

static void merge(TreeWalk *walk, const char *folder, TreeCursor *before, TreeCursor *after) {
    while (before->id || after->id) {
        int order = compare_cursors(before, after);
        note(walk, folder, order <= 0 ? before : NULL, order >= 0 ? after : NULL);
        if (order <= 0)
            advance(before);
        if (order >= 0)
            advance(after);
    }
}

static bool compare_folder(TreeWalk *walk, Difference folder, Arena *scratch, Error *err) {
    TreeCursor before, after;
    if (strlen(folder.after.path) > LONGEST_PATH)
        return fail(err, "a commit has a path of more than %d bytes, below %.60s. Choose a later period.",
                    LONGEST_PATH, folder.after.path);
    if (!open_tree(&before, walk->repository, folder.before.id, scratch, err) ||
        !open_tree(&after, walk->repository, folder.after.id, scratch, err))
        return false;
    merge(walk, folder.after.path, &before, &after);
    return before.rest.size + after.rest.size == 0 ||
           fail(err, "Git's tree of the folder \"%s\" is damaged. Run `git fsck`.", folder.after.path);
}

bool trees_compare(DifferenceList *out, Repository *repository, const char *before, const char *after,
                   Arena *arena, Error *err) {
    Arena scratch = {0};
    TreeWalk walk = {.repository = repository, .arena = arena};
    bool ok = true;
    array_push(arena, walk.folders, (Difference){{.path = "", .id = before}, {.path = "", .id = after}});
    while (ok && walk.folders.count) {
        ok = compare_folder(&walk, walk.folders.items[--walk.folders.count], &scratch, err);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    *out = walk.files;
    return ok;
}
