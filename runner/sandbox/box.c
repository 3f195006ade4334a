#include "runner/sandbox/box.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

#include "base/path.h"
#include "runner/job/state.h"
#include "runner/sandbox/box_record.h"
#include "runner/warden/tree.h"

enum { LONGEST_ID = 64 };

/* No id has a dot. */
#define DRAFTS ".drafts"

static bool is_id(const char *id) {
    size_t size = strspn(id, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    return size >= 1 && size <= LONGEST_ID && !id[size];
}

static const char *date_now(Arena *arena) {
    char text[32];
    time_t now = time(NULL);
    struct tm parts;
    return str_copy(arena,
                    (Str){text, strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts))});
}

bool box_locate(Box *out, const char *id, Arena *arena, Error *err) {
    const char *boxes = NULL;
    *out = (Box){.id = id, .limits = default_limits, .lock = -1};
    if (!is_id(id))
        return fail(err, "a box id is 1 to %d letters, digits, _ or -, not \"%s\"", LONGEST_ID, id);
    if (!state_folder(&boxes, "boxes", arena, err))
        return false;
    out->folder = path_join(arena, boxes, id);
    out->files = path_join(arena, out->folder, "files");
    return true;
}

static void discard_draft(const char *path, Arena *arena) {
    (void)arena;
    tree_remove(path);
}

static bool cannot_create(const Box *box, Error *err) {
    if (errno == EEXIST || errno == ENOTEMPTY)
        return fail(err, "the box %s exists. Use it, or remove it with `assay box cleanup %s`.", box->id,
                    box->id);
    return fail(err, "cannot make %s: %s", box->folder, strerror(errno));
}

/* It is made aside and then moved into place, so that no one sees half a box. */
bool box_create(Box *box, const Limits *limits, Arena *arena, Error *err) {
    const char *drafts = NULL;
    if (!state_folder(&drafts, "boxes/" DRAFTS, arena, err))
        return false;
    sweep_leftovers(drafts, discard_draft, arena);
    const char *draft = path_join(arena, drafts, unique_name(arena));
    box->limits = *limits;
    box->created = date_now(arena);
    bool is_made = mkdir(draft, 0700) == 0 && mkdir(path_join(arena, draft, "files"), 0755) == 0;
    bool ok = (is_made || cannot_create(box, err)) && record_write(box, draft, arena, err) &&
              (rename(draft, box->folder) == 0 || cannot_create(box, err));
    tree_remove(draft);
    return ok;
}

static bool is_absent(const Box *box, Error *err) {
    return fail(err, "there is no box %s. Make it with `assay box init %s`, or see `assay box list`.",
                box->id, box->id);
}

bool box_read(Box *box, Arena *arena, Error *err) {
    Error cause;
    if (access(box->folder, F_OK) != 0)
        return is_absent(box, err);
    return record_read(box, arena, &cause) ||
           fail(err,
                "the record of the box %s cannot be used: %s. Its files are in %s; `assay box cleanup %s` "
                "removes them with it.",
                box->id, cause.message, box->files, box->id);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool box_list(StringList *out, Arena *arena, Error *err) {
    const char *boxes = NULL;
    if (!state_folder(&boxes, "boxes", arena, err))
        return false;
    DIR *listing = opendir(boxes);
    if (!listing)
        return fail(err, "cannot read %s: %s", boxes, strerror(errno));
    *out = (StringList){0};
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (is_id(entry->d_name))
            array_push(arena, *out, str_copy(arena, str_of(entry->d_name)));
    closedir(listing);
    array_sort(*out, compare_names);
    return true;
}

bool box_lock(Box *box, void (*waiting)(const Box *box), Error *err) {
    box->lock = open(box->folder, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (box->lock < 0)
        return errno == ENOENT ? is_absent(box, err)
                               : fail(err, "cannot open %s: %s", box->folder, strerror(errno));
    if (flock(box->lock, LOCK_EX | LOCK_NB) != 0 && waiting)
        waiting(box);
    struct stat held, named;
    if (flock(box->lock, LOCK_EX) != 0 || fstat(box->lock, &held) != 0)
        return fail(err, "cannot lock %s: %s", box->folder, strerror(errno));
    return (lstat(box->folder, &named) == 0 && named.st_ino == held.st_ino) ||
           fail(err, "the box %s was removed meanwhile", box->id);
}

void box_unlock(Box *box) {
    if (box->lock >= 0)
        close(box->lock);
    box->lock = -1;
}

static void give_entry(void *context, int folder, const char *name, const struct stat *status) {
    const Account *owner = context;
    if (status->st_uid != owner->user)
        (void)!fchownat(folder, name, owner->user, owner->group, AT_SYMLINK_NOFOLLOW);
}

bool box_hand_to(const Box *box, Account identity, Error *err) {
    if (geteuid() == 0)
        tree_walk(box->files, give_entry, &identity);
    /* The last program may have shut itself out. */
    return ((geteuid() != 0 || lchown(box->files, identity.user, identity.group) == 0) &&
            chmod(box->files, 0755) == 0) ||
           fail(err, "cannot use %s: %s", box->files, strerror(errno));
}

bool box_record_run(Box *box, const RunResult *result, Arena *arena, Error *err) {
    box->last_used = date_now(arena);
    box->runs[result->status]++;
    box->totals.wall_seconds += result->ending.usage.wall_seconds;
    box->totals.cpu_seconds += result->ending.usage.cpu_seconds;
    box->totals.memory_bytes = fmax(box->totals.memory_bytes, result->ending.usage.memory_bytes);
    return record_write(box, box->folder, arena, err);
}

/* The files go first: if that is cut short, what is left is still a box. */
bool box_remove(const Box *box, Error *err) {
    int code = tree_remove(box->files);
    code = code && code != ENOTDIR ? code : tree_remove(box->folder);
    return !code || fail(err, "cannot remove %s: %s", box->folder, strerror(code));
}

static void add_entry(void *context, int folder, const char *name, const struct stat *status) {
    (void)folder, (void)name;
    *(double *)context += tree_entry_bytes(status);
}

double box_disk_bytes(const Box *box) {
    double bytes = 0;
    tree_walk(box->files, add_entry, &bytes);
    return bytes;
}
