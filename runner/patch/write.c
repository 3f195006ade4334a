/* Every new file is first written beside its place. Then only renames are left, and each can be undone. */
#include "runner/patch/write.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

typedef struct {
    const FileEdit *edit;
    const char *path, *staged, *backup;
    bool is_backed_up, is_placed;
} Step;

typedef struct {
    Step *steps;
    size_t count;
    StringList made_folders;
    const char *top;
    Arena *arena;
} Transaction;

static bool make_parents(Transaction *all, const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder =
            path_join(all->arena, all->top, str_copy(all->arena, (Str){path, (size_t)(slash - path)}));
        struct stat status;
        if (mkdir(folder, 0777) == 0)
            array_push(all->arena, all->made_folders, folder);
        else if (errno != EEXIST)
            return false;
        errno = ENOTDIR;
        if (lstat(folder, &status) != 0 || !S_ISDIR(status.st_mode))
            return false;
    }
    return true;
}

static bool copy_permissions(int file, const Step *step) {
    struct stat old;
    if (!version_is_file(step->edit->before) || stat(step->path, &old) != 0)
        return true;
    mode_t mode = old.st_mode & 07777;
    if (step->edit->before.mode != step->edit->after.mode)
        mode = step->edit->after.mode == MODE_EXECUTABLE ? mode | (mode & 0444) >> 2 : mode & ~0111U;
    /* Only root may give a file away. */
    return (fchown(file, old.st_uid, old.st_gid) == 0 || errno == EPERM) && fchmod(file, mode) == 0;
}

static bool stage_file(const Step *step) {
    Version version = step->edit->after;
    int file = open(step->staged, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                    version.mode == MODE_EXECUTABLE ? 0777 : 0666);
    bool ok = file >= 0 && copy_permissions(file, step);
    for (Str rest = version.bytes; ok && rest.size;) {
        ssize_t written = write(file, rest.data, rest.size);
        ok = written > 0;
        rest = str_from(rest, ok ? (size_t)written : 0);
    }
    ok = ok && fsync(file) == 0;
    int code = errno;
    close(file);
    errno = code;
    return ok;
}

static bool stage(Transaction *all, const Step *step) {
    Version version = step->edit->after;
    if (!make_parents(all, step->edit->path))
        return false;
    if (version.mode == MODE_LINK)
        return symlink(str_copy(all->arena, version.bytes), step->staged) == 0;
    return !version.mode || stage_file(step);
}

/* With a second link as the backup, the file is never missing. Not every file system has those. */
static bool place(Step *step) {
    const FileEdit *edit = step->edit;
    if (edit->before.mode) {
        step->is_backed_up = (edit->after.mode && link(step->path, step->backup) == 0) ||
                             rename(step->path, step->backup) == 0;
        if (!step->is_backed_up)
            return false;
    }
    step->is_placed = edit->after.mode && rename(step->staged, step->path) == 0;
    return step->is_placed || !edit->after.mode;
}

/* As Git does, and as the tests saw it. */
static void remove_emptied_folders(const Transaction *all, const char *path) {
    const char *here = file_real_path(".", all->arena);
    while (strchr(path, '/')) {
        path = path_parent(all->arena, path);
        const char *folder = path_join(all->arena, all->top, path);
        if (!here || strcmp(folder, here) == 0 || rmdir(folder) != 0)
            return;
    }
}

static void finish(Transaction *all, bool is_done) {
    for (const Step *step = all->steps; step < all->steps + all->count; step++) {
        unlink(step->staged);
        if (!is_done && step->is_placed && !step->is_backed_up)
            unlink(step->path);
        if (step->is_backed_up && (is_done || rename(step->backup, step->path) == 0))
            unlink(step->backup);
    }
    while (!is_done && all->made_folders.count)
        rmdir(all->made_folders.items[--all->made_folders.count]);
}

static bool cannot_write(const Step *step, Error *err) {
    return fail(err, "cannot write %s: %s. Nothing was changed.", step->edit->path, strerror(errno));
}

static bool carry_out(Transaction *all, Error *err) {
    Step *end = all->steps + all->count;
    for (const Step *step = all->steps; step < end; step++)
        if (!stage(all, step))
            return cannot_write(step, err);
    for (const Step *step = all->steps; step < end; step++) {
        Version now;
        if (!version_read(&now, all->top, step->edit->path, all->arena, err))
            return false;
        if (!version_equal(now, step->edit->before))
            return fail(err,
                        "%s changed while the patch was being made, so nothing was applied. Run it again.",
                        step->edit->path);
    }
    for (Step *step = all->steps; step < end; step++)
        if (!place(step))
            return cannot_write(step, err);
    return true;
}

bool edits_write(EditList edits, const char *top, Arena *arena, Error *err) {
    Transaction all = {arena_new(arena, Step, edits.count + 1), edits.count, .top = top, .arena = arena};
    for (size_t i = 0; i < edits.count; i++) {
        const char *path = path_join(arena, top, edits.items[i].path);
        const char *beside =
            arena_printf(arena, "%s/.assay-%ld-%zu", path_parent(arena, path), (long)getpid(), i);
        all.steps[i] = (Step){&edits.items[i], path, arena_printf(arena, "%s.new", beside),
                              arena_printf(arena, "%s.old", beside)};
    }
    sigset_t every, before;
    sigfillset(&every);
    pthread_sigmask(SIG_BLOCK, &every, &before);
    bool is_done = carry_out(&all, err);
    finish(&all, is_done);
    for (size_t i = 0; is_done && i < edits.count; i++)
        remove_emptied_folders(&all, edits.items[i].path);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return is_done;
}
