/* Which files a patch touches, and whether it may. */
#include <sys/stat.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/path.h"
#include "runner/patch/hunks.h"

typedef struct {
    EditList edits;
    Map positions; /* in `edits`, by path */
    const char *top;
    Arena *arena;
    Error *err;
} Tree;

static FileEdit *find_edit(const Tree *tree, Str path) {
    uint32_t position = map_get(&tree->positions, hash_str(path));
    return position ? &tree->edits.items[position - 1] : NULL;
}

static void add_edit(Tree *tree, FileEdit edit) {
    array_push(tree->arena, tree->edits, edit);
    *map_at(&tree->positions, hash_str(str_of(edit.path))) = (uint32_t)tree->edits.count;
}

static bool stays_inside(const char *path, const char *shown, Error *err) {
    if (path[0] == '/' || !path[0])
        return fail(err, "%s lies outside the project. Paths must start from its top.", shown);
    for (Str rest = str_of(path), part; str_split(&rest, '/', &part);) {
        if (str_is(part, ".."))
            return fail(err, "%s leads outside the project. Paths must start from its top, without \"..\".",
                        shown);
        if (part.size == strlen(".git") && str_ends_caseless(part, ".git"))
            return fail(err, "%s is inside .git, which no patch may change. Leave that part out.", shown);
    }
    return true;
}

static bool has_plain_parents(const Tree *tree, const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *parent = str_copy(tree->arena, (Str){path, (size_t)(slash - path)});
        const FileEdit *edit = find_edit(tree, str_of(parent));
        struct stat status;
        bool is_folder =
            lstat(path_join(tree->arena, tree->top, parent), &status) != 0 || S_ISDIR(status.st_mode);
        if (!is_folder || (edit && edit->after.mode))
            return fail(tree->err,
                        "%s lies behind %s, which is a link or a file and not a folder of the project.", path,
                        parent);
    }
    return true;
}

/* Gives the index of the path's edit, which is added if it is new. */
static bool open_path(size_t *out, Tree *tree, const char *given) {
    const char *path = path_normalize(tree->arena, given);
    if (!stays_inside(given, given, tree->err) || !has_plain_parents(tree, path))
        return false;
    if (!find_edit(tree, str_of(path))) {
        FileEdit edit = {path};
        if (!version_read(&edit.before, tree->top, path, tree->arena, tree->err))
            return false;
        if (!edit.before.mode && file_exists(path_join(tree->arena, tree->top, path)))
            return fail(tree->err, "%s is a folder, not a file.", given);
        edit.after = edit.before;
        add_edit(tree, edit);
    }
    *out = (size_t)(find_edit(tree, str_of(path)) - tree->edits.items);
    return true;
}

static bool exists(const Tree *tree, const char *path) {
    const FileEdit *edit = find_edit(tree, str_of(path));
    return edit ? edit->after.mode != 0 : file_exists(path_join(tree->arena, tree->top, path));
}

static const char *below_first(const char *path) {
    return path && path[0] != '/' && strchr(path, '/') ? strchr(path, '/') + 1 : path;
}

static bool is_in(const char *path, const char *prefix) {
    return !path || str_starts(str_of(path), prefix);
}

/* Whether the names start with a folder that stands for the side, as a/ and b/ do. */
static bool has_prefixes(const Tree *tree, const FilePatch *file) {
    const char *old = file->old_path, *new = file->new_path;
    if (is_in(old, "a/") && is_in(new, "b/"))
        return true;
    if (!old || !new || str_starts(str_of(old), "../") || str_starts(str_of(new), "../"))
        return false;
    return strcmp(old, new) != 0 && strcmp(below_first(old), below_first(new)) == 0 &&
           exists(tree, below_first(old));
}

static FilePatch with_real_names(const Tree *tree, FilePatch file) {
    if (has_prefixes(tree, &file)) {
        file.old_path = below_first(file.old_path);
        file.new_path = below_first(file.new_path);
    }
    /* Only Git renames. From diff, one of two names is that of a backup. */
    if (!file.is_git && file.old_path && file.new_path)
        file.old_path = file.new_path = exists(tree, file.new_path) ? file.new_path : file.old_path;
    return file;
}

static bool is_harmless_link(const Tree *tree, const char *path, Str target) {
    const char *joined =
        path_join(tree->arena, path_parent(tree->arena, path), str_copy(tree->arena, target));
    return stays_inside(path_normalize(tree->arena, joined),
                        arena_printf(tree->arena, "the target of the link %s", path), tree->err);
}

static bool take_source(Version *out, Tree *tree, const FilePatch *file) {
    size_t index = 0;
    *out = (Version){MODE_PLAIN, {"", 0}};
    if (!file->old_path)
        return true;
    if (!open_path(&index, tree, file->old_path))
        return false;
    *out = tree->edits.items[index].after;
    if (!out->mode)
        return fail(tree->err, "%s does not exist. Paths must start from the top of the project.",
                    file->old_path);
    if (out->mode == MODE_LINK && file->old_mode != MODE_LINK && file->hunks.count)
        return fail(tree->err, "%s is a link, and the patch takes it for a file.", file->old_path);
    if (!file->is_copy)
        tree->edits.items[index].after = (Version){MODE_ABSENT, {"", 0}};
    return true;
}

static bool apply_file(Tree *tree, FilePatch file) {
    Version version;
    size_t index = 0;
    const char *name = file.new_path ? file.new_path : file.old_path;
    if (!take_source(&version, tree, &file))
        return false;
    if (!hunks_apply(&version.bytes, version.bytes, &file, tree->arena, tree->err))
        return fail(tree->err, "%s: %s", name, tree->err->message);
    if (!file.new_path)
        return text_unwrap(&(Encoding){0}, version.bytes, tree->arena).size == 0 ||
               fail(tree->err, "%s holds more than the patch deletes. Make the patch again.", name);
    if (!open_path(&index, tree, name))
        return false;
    FileEdit *edit = &tree->edits.items[index];
    if (edit->after.mode)
        return fail(tree->err, "%s exists already, and the patch adds it. Has it been applied?", name);
    edit->after = (Version){file.new_mode ? file.new_mode : version.mode, version.bytes};
    return edit->after.mode != MODE_LINK || is_harmless_link(tree, edit->path, version.bytes);
}

bool patch_apply(EditList *edits, const Patch *patch, const char *top, Arena *arena, Error *err) {
    Tree tree = {.positions = {.arena = arena}, .top = top, .arena = arena, .err = err};
    for (size_t i = 0; i < edits->count; i++)
        add_edit(&tree, edits->items[i]);
    for (size_t i = 0; i < patch->files.count; i++)
        if (!apply_file(&tree, with_real_names(&tree, patch->files.items[i])))
            return false;
    EditList changed = {0};
    for (size_t i = 0; i < tree.edits.count; i++) {
        /* A later part may have made a link of an earlier one's folder. */
        if (!has_plain_parents(&tree, tree.edits.items[i].path))
            return false;
        if (!version_equal(tree.edits.items[i].before, tree.edits.items[i].after))
            array_push(arena, changed, tree.edits.items[i]);
    }
    *edits = changed;
    return true;
}
