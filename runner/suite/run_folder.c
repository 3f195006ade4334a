#include "runner/suite/run_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/suggest.h"
#include "runner/job/layer.h"
#include "runner/job/state.h"
#include "runner/warden/tree.h"

enum { LAGGING_TICKS = 2 };

/* Nothing untrusted is running in it. Its links are the project's, or an earlier run's, and are never
 * followed. */
typedef struct {
    const char *root;
    Account owner;
    bool is_overlay;
    Arena *arena;
} Builder;

static bool hand_over(const Builder *builder, const char *path) {
    return geteuid() != 0 || lchown(path, builder->owner.user, builder->owner.group) == 0;
}

static bool make_folder(const Builder *builder, const char *path) {
    return mkdir(path, 0755) == 0 && hand_over(builder, path);
}

static bool make_parents(const Builder *builder, const char *path, bool clears_way) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = path_join(builder->arena, builder->root,
                                       str_copy(builder->arena, (Str){path, (size_t)(slash - path)}));
        struct stat status;
        bool exists = lstat(folder, &status) == 0;
        if (exists && S_ISDIR(status.st_mode))
            continue;
        if ((exists && (!clears_way || unlink(folder) != 0)) || !make_folder(builder, folder))
            return false;
    }
    return true;
}

static bool put_file(const Builder *builder, const char *path, Version version) {
    const char *place = path_join(builder->arena, builder->root, path);
    Error unwritten;
    if (!make_parents(builder, path, true))
        return false;
    if (file_exists(place))
        tree_remove(place);
    if (version.mode == MODE_LINK)
        return symlink(str_copy(builder->arena, version.bytes), place) == 0 && hand_over(builder, place);
    return file_create(place, version.bytes, &unwritten) && chmod(place, version.mode & 0777) == 0 &&
           hand_over(builder, place);
}

/* To an overlay, a device with the number 0 means that the file below is gone. */
static bool take_away(const Builder *builder, const char *path) {
    const char *place = path_join(builder->arena, builder->root, path);
    if (!make_parents(builder, path, false))
        return true; /* a file stands where its folder was */
    if (!builder->is_overlay)
        return !file_exists(place) || tree_remove(place) == 0;
    return mknod(place, S_IFCHR, 0) == 0 ? hand_over(builder, place) : errno == EEXIST;
}

/* A file that is new keeps its time. It may be a build product that Git was not told to ignore, and must
 * not look as recent as its source. */
static bool is_new_and_in_place(const char *top, const FileEdit *edit) {
    Arena scratch = {0};
    Version on_disk;
    Error unreadable;
    bool is_in_place = !edit->before.mode && version_read(&on_disk, top, edit->path, &scratch, &unreadable) &&
                       version_equal(on_disk, edit->after);
    arena_free(&scratch);
    return is_in_place;
}

static bool drop_cache(const Builder *builder, const char *top, const char *cache) {
    const char *place = path_join(builder->arena, builder->root, cache);
    if (make_parents(builder, cache, false) && file_is_folder(place))
        tree_remove(place);
    return !file_exists(path_join(builder->arena, top, cache)) || take_away(builder, cache);
}

/* Python trusts its cache while the size and the second of the source are the same, which a new time does
 * not rule out. */
static bool put_edit(const Builder *builder, const char *top, const FileEdit *edit) {
    Arena *arena = builder->arena;
    const char *cache = path_join(arena, path_parent(arena, edit->path), "__pycache__");
    if (str_contains(str_of(arena_printf(arena, "/%s/", edit->path)), "/../")) {
        errno = EINVAL;
        return false;
    }
    if (str_ends(str_of(edit->path), ".py") && !drop_cache(builder, top, cache))
        return false;
    if (edit->after.mode)
        return put_file(builder, edit->path, edit->after);
    return !file_exists(path_join(arena, top, edit->path)) ||
           file_is_folder(path_join(arena, top, edit->path)) || take_away(builder, edit->path);
}

/* Whether the overlay hides all that `folder` holds below `root`, which is one of its two layers. */
static bool is_all_hidden(const Builder *builder, const char *root, const char *folder) {
    DIR *listing = opendir(path_join(builder->arena, root, folder));
    int upper = open(path_join(builder->arena, builder->root, folder), O_PATH | O_NOFOLLOW | O_CLOEXEC);
    bool is_hidden = listing != NULL;
    struct stat status;
    for (const struct dirent *entry; is_hidden && (entry = readdir(listing));)
        is_hidden =
            str_in(str_of(entry->d_name), ". ..") ||
            (fstatat(upper, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISCHR(status.st_mode));
    if (listing)
        closedir(listing);
    close(upper);
    return is_hidden;
}

static bool remove_if_empty(const Builder *builder, const char *top, const char *folder) {
    const char *place = path_join(builder->arena, builder->root, folder);
    const char *real = file_real_path(place, builder->arena);
    if (!real || strcmp(real, place) != 0)
        return false;
    if (!builder->is_overlay)
        return rmdir(place) == 0;
    return is_all_hidden(builder, top, folder) && is_all_hidden(builder, builder->root, folder) &&
           tree_remove(place) == 0 && take_away(builder, folder);
}

/* As in Git, a folder goes with its last file. An empty one is still a package to Python, and a broken
 * member to a workspace of Cargo's. */
static void remove_emptied_folders(const Builder *builder, const SourceTree *tree) {
    Str previous = {"", 0};
    for (const FileEdit *edit = tree->edits.items; edit < tree->edits.items + tree->edits.count; edit++) {
        Str folder = str_before_last(str_of(edit->path), '/');
        if (edit->after.mode || !strchr(edit->path, '/') || str_equal(folder, previous))
            continue;
        previous = folder;
        const char *path = str_copy(builder->arena, folder);
        while (!path_below(path, tree->here) && remove_if_empty(builder, tree->top, path) &&
               strchr(path, '/'))
            path = path_parent(builder->arena, path);
    }
}

static bool is_there(const SourceTree *tree, size_t index, EditList earlier, StringList watched) {
    const FileEdit *edit = &tree->edits.items[index];
    if (index < earlier.count)
        return version_equal(earlier.items[index].after, edit->after);
    return name_index(edit->path, watched.items, watched.count) == watched.count &&
           is_new_and_in_place(tree->top, edit);
}

/* The path that could not be written, or NULL. */
static const char *put_edits(const Builder *builder, const SourceTree *tree, EditList earlier,
                             StringList watched) {
    for (size_t i = 0; i < tree->edits.count; i++)
        if (!is_there(tree, i, earlier, watched) && !put_edit(builder, tree->top, &tree->edits.items[i]))
            return tree->edits.items[i].path;
    remove_emptied_folders(builder, tree);
    return NULL;
}

static bool run_tool(const char *const *words, size_t count, Arena *arena, Error *err) {
    return process_run((StringList){(const char **)words, count}, arena, err) ||
           fail(err, "cannot copy the project for a run: %s", err->message);
}

static bool copy_project(const Builder *builder, const char *top, Error *err) {
    const char *copy[] = {"cp", "-a", "--", top, builder->root};
    const char *give[] = {"chown", "-hRP",
                          arena_printf(builder->arena, "%u:%u", builder->owner.user, builder->owner.group),
                          builder->root};
    return run_tool(copy, COUNT(copy), builder->arena, err) &&
           (geteuid() != 0 || run_tool(give, COUNT(give), builder->arena, err));
}

static void discard(const char *path, Arena *arena) {
    (void)arena;
    tree_remove(path);
}

/* On a disk if possible: /tmp is often memory, and a build can be large. */
static const char *choose_parent(const char *top, Arena *arena) {
    const char *folders[] = {NULL, temporary_folder(), "/var/tmp"};
    Error unusable;
    if (!state_folder(&folders[0], "views", arena, &unusable))
        folders[0] = NULL;
    for (size_t i = 0; i < COUNT(folders); i++) {
        const char *real = folders[i] ? file_real_path(folders[i], arena) : NULL;
        if (real && !path_below(top, real))
            return real;
    }
    return "/tmp";
}

static bool make_layers(const Builder *builder, Job *job) {
    Arena *arena = builder->arena;
    for (Mount *mount = job->mounts.items; mount < job->mounts.items + job->mounts.count; mount++) {
        if (mount->kind != MOUNT_THROWAWAY)
            continue;
        const char *layer = path_join(arena, job->kept_folder, layer_name(mount->target, arena));
        if (!make_folder(builder, layer) || !make_folder(builder, path_join(arena, layer, "upper")) ||
            !make_folder(builder, path_join(arena, layer, "work")))
            return false;
    }
    return true;
}

static bool cannot_prepare(const char *what, const char *folder, Error *err) {
    return fail(err, "cannot make %s in %s: %s. Free some room there, or set XDG_STATE_HOME.", what, folder,
                strerror(errno));
}

static bool make_folders(RunFolder *run_folder, const char *folder, const Builder *builder, Job *job) {
    run_folder->folder = mkdir(folder, 0700) == 0 ? folder : NULL;
    return run_folder->folder && make_folder(builder, job->kept_folder) &&
           make_folder(builder, path_join(builder->arena, job->kept_folder, path_name(RUN_FOLDER_HOME))) &&
           make_layers(builder, job);
}

/* The job's last mount is the project's. */
static bool fill_new(RunFolder *run_folder, const char *folder, const Builder *builder, Job *job,
                     Error *err) {
    if (!make_folders(run_folder, folder, builder, job))
        return cannot_prepare("a folder for the run", path_parent(builder->arena, folder), err);
    return builder->is_overlay || copy_project(builder, array_last(job->mounts).target, err);
}

/* A volatile overlay leaves a mark that forbids a second mount, in case the machine has crashed since. */
static bool clear_work_folders(const Builder *builder, const Job *job) {
    Arena *arena = builder->arena;
    for (const Mount *mount = job->mounts.items; mount < job->mounts.items + job->mounts.count; mount++) {
        if (mount->kind != MOUNT_THROWAWAY)
            continue;
        const char *layer = path_join(arena, job->kept_folder, layer_name(mount->target, arena));
        const char *work = path_join(arena, layer, "work");
        if (!file_is_real_folder(path_join(arena, layer, "upper"), arena) || tree_remove(work) != 0 ||
            !make_folder(builder, work))
            return false;
    }
    return true;
}

static bool make_ready(RunFolder *run_folder, const char *folder, const Builder *builder, Job *job,
                       Error *err) {
    if (run_folder->folder && clear_work_folders(builder, job) &&
        file_is_real_folder(builder->root, builder->arena))
        return true;
    run_folder_close(run_folder);
    run_folder->written = builder->root;
    return fill_new(run_folder, folder, builder, job, err);
}

/* Files are stamped by a clock that lags by up to a tick, in which a quick command could be over. */
static struct timespec moment_before_later_files(void) {
    struct timespec now, tick;
    clock_gettime(CLOCK_REALTIME, &now);
    clock_getres(CLOCK_REALTIME_COARSE, &tick);
    for (int i = 0; i < LAGGING_TICKS; i++)
        nanosleep(&tick, NULL);
    return now;
}

/* Outside the project only Git's folder is shown, and there a stand-in from `folder` is mounted over the
 * file. */
static bool hide(const Builder *builder, Job *job, const char *top, const char *folder, HiddenFile file) {
    const char *inside = path_below(top, file.path);
    Version stand_in = {.bytes = file.stand_in, .mode = S_IFREG | 0644};
    if (inside)
        return file.stand_in.data ? put_file(builder, inside, stand_in) : take_away(builder, inside);
    Builder aside = {folder, builder->owner, false, builder->arena};
    const char *name = arena_printf(builder->arena, "stand-in-%zu", job->mounts.count);
    array_push(builder->arena, job->mounts,
               (Mount){MOUNT_VIEW, path_join(builder->arena, folder, name), file.path});
    return put_file(&aside, name, stand_in);
}

/* The path that could not be hidden, or NULL. */
static const char *hide_all(const Builder *builder, Job *job, const char *top, const char *folder,
                            HiddenFileList files) {
    for (size_t i = 0; i < files.count; i++)
        if (!hide(builder, job, top, folder, files.items[i]))
            return files.items[i].path;
    return NULL;
}

bool run_folder_open(RunFolder *out, Job *job, const SourceTree *tree, View view, Arena *arena, Error *err) {
    bool copies = view.copies;
    const char *top = tree->top, *parent = choose_parent(top, arena),
               *folder = out->folder ? out->folder : path_join(arena, parent, unique_name(arena));
    const char *work = job->kept_folder = path_join(arena, folder, "box");
    out->written = copies ? path_join(arena, work, ".project")
                          : arena_printf(arena, "%s/%s/upper", work, layer_name(top, arena));
    Builder builder = {out->written, job->identity, !copies, arena};
    sweep_leftovers(parent, discard, arena);
    if (!job_add_mount(job, top, arena, err))
        return fail(err, "%s cannot be the project of a test run. Change to the project's own folder.", top);
    array_last(job->mounts) =
        copies ? (Mount){MOUNT_WRITABLE, out->written, top} : (Mount){MOUNT_THROWAWAY, top, top};
    if (!make_ready(out, folder, &builder, job, err))
        return false;
    const char *unwritten = put_edits(&builder, tree, out->edits, view.watched);
    out->edits = tree->edits;
    if (!unwritten)
        unwritten = hide_all(&builder, job, top, folder, view.hidden);
    out->ready = moment_before_later_files();
    return !unwritten || cannot_prepare(unwritten, parent, err);
}

void run_folder_close(RunFolder *run_folder) {
    if (run_folder->folder)
        tree_remove(run_folder->folder);
    *run_folder = (RunFolder){0};
}
