#include "runner/patch/version.h"

#include <errno.h>
#include <fts.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

static int read_link(Version *out, const char *path, Arena *arena) {
    char target[PATH_MAX];
    ssize_t size = readlink(path, target, sizeof target);
    if (size < 0)
        return errno;
    *out = (Version){MODE_LINK, str_of(str_copy(arena, (Str){target, (size_t)size}))};
    return 0;
}

static int read_entry(Version *out, const char *path, Arena *arena) {
    struct stat status;
    FileContents contents = {{"", 0}};
    if (lstat(path, &status) != 0)
        return errno == ENOENT || errno == ENOTDIR ? 0 : errno;
    if (S_ISDIR(status.st_mode))
        return 0;
    if (S_ISLNK(status.st_mode))
        return read_link(out, path, arena);
    if (status.st_size > (off_t)CHANGED_FILE_LIMIT_MB << 20)
        return EFBIG;
    int code = file_read(&contents, path, (size_t)CHANGED_FILE_LIMIT_MB << 20, arena);
    *out = (Version){status.st_mode & S_IXUSR ? MODE_EXECUTABLE : MODE_PLAIN, contents.bytes};
    return code;
}

bool version_read(Version *out, const char *top, const char *path, Arena *arena, Error *err) {
    *out = (Version){MODE_ABSENT, {"", 0}};
    int code = read_entry(out, path_join(arena, top, path), arena);
    if (code == EFBIG)
        return fail(
            err,
            "%s is larger than the limit of %d MB for a changed file. Commit it first, or have Git ignore it.",
            path, CHANGED_FILE_LIMIT_MB);
    return code == 0 || fail(err, "cannot read %s: %s", path, file_error_text(code));
}

FileEdit *edits_find(EditList edits, const char *path) {
    for (size_t i = 0; i < edits.count; i++)
        if (strcmp(edits.items[i].path, path) == 0)
            return &edits.items[i];
    return NULL;
}

EditList edits_copy(EditList edits, Arena *arena) {
    EditList copy = {0};
    for (size_t i = 0; i < edits.count; i++)
        array_push(arena, copy, edits.items[i]);
    return copy;
}

static bool add_from_folder(EditList *edits, const char *folder, const char *top, const char *path,
                            Arena *arena, Error *err) {
    FileEdit edit = {str_copy(arena, str_of(path))};
    if (!version_read(&edit.before, top, path, arena, err) ||
        !version_read(&edit.after, folder, path, arena, err))
        return false;
    array_push(arena, *edits, edit);
    return true;
}

static bool add_all_from(EditList *out, char *folder, const char *top, Arena *arena, Error *err) {
    char *roots[] = {folder, NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    if (!walk)
        return true;
    bool ok = true;
    for (const FTSENT *entry; ok && (entry = fts_read(walk));)
        if (entry->fts_info == FTS_F || entry->fts_info == FTS_SL)
            ok = add_from_folder(out, folder, top, path_below(folder, entry->fts_path), arena, err);
    fts_close(walk);
    return ok;
}

bool edits_from_folder(EditList *out, const char *folder, const char *top, Arena *arena, Error *err) {
    char *real = file_real_path(folder, arena);
    *out = (EditList){0};
    if (real && file_is_folder(real) && !add_all_from(out, real, top, arena, err))
        return false;
    return out->count || fail(err, "%s is no folder with files in it. Check its path.", folder);
}
