#include "runner/warden/tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK_BYTES = 512, LEAST_BYTES = 4096 };

static DIR *open_listing(int parent, const char *name) {
    const int flags = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;
    struct stat status;
    if (faccessat(parent, name, R_OK | X_OK, AT_EACCESS) != 0 &&
        fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISDIR(status.st_mode))
        fchmodat(parent, name, status.st_mode | S_IRUSR | S_IXUSR, AT_SYMLINK_NOFOLLOW);
    int descriptor = openat(parent, name, flags);
    return descriptor < 0 ? NULL : fdopendir(descriptor);
}

static const char *next_name(DIR *listing) {
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            return entry->d_name;
    return NULL;
}

typedef struct {
    DIR *open[TREE_DEPTH_LIMIT];
    size_t depth;
} Descent;

/* A folder that has gone since it was listed is no failure. */
static bool descend(Descent *descent, int parent, const char *name) {
    if (descent->depth == TREE_DEPTH_LIMIT)
        return false;
    DIR *listing = open_listing(parent, name);
    if (listing)
        descent->open[descent->depth++] = listing;
    return listing || errno == ENOENT || errno == ENOTDIR || errno == ELOOP;
}

bool tree_walk(const char *path, TreeVisitor *visit, void *context) {
    Descent descent = {0};
    struct stat top, status;
    bool is_whole = lstat(path, &top) == 0 && descend(&descent, AT_FDCWD, path);
    while (descent.depth) {
        DIR *listing = descent.open[descent.depth - 1];
        const char *name = next_name(listing);
        if (!name) {
            closedir(descent.open[--descent.depth]);
        } else if (fstatat(dirfd(listing), name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
            visit(context, dirfd(listing), name, &status);
            if (S_ISDIR(status.st_mode) && status.st_dev == top.st_dev)
                is_whole &= descend(&descent, dirfd(listing), name);
        }
    }
    return is_whole;
}

double tree_entry_bytes(const struct stat *status) {
    double bytes = (double)status->st_blocks * BLOCK_BYTES;
    return bytes > LEAST_BYTES ? bytes : LEAST_BYTES;
}

static DIR *open_to_empty(int parent, const char *name) {
    DIR *listing = open_listing(parent, name);
    if (listing)
        fchmod(dirfd(listing), S_IRWXU);
    return listing;
}

static bool remove_entry(int parent, const char *name) {
    return unlinkat(parent, name, 0) == 0 || unlinkat(parent, name, AT_REMOVEDIR) == 0 || errno == ENOENT;
}

/* Gives a folder an unused name in `top`. Moving it needs leave to write to it. */
static bool hoist(int parent, const char *name, int top, unsigned long *serial) {
    DIR *listing = open_to_empty(parent, name);
    if (listing)
        closedir(listing);
    char fresh[32];
    do
        snprintf(fresh, sizeof fresh, "%lu", ++*serial);
    while (faccessat(top, fresh, F_OK, AT_SYMLINK_NOFOLLOW) == 0);
    return renameat(parent, name, top, fresh) == 0;
}

/* Removes a folder of `top`, and moves the folders in it up there. So depth costs no descriptors. */
static int dissolve(int top, const char *name, unsigned long *serial) {
    DIR *listing = open_to_empty(top, name);
    if (!listing)
        return errno;
    int code = 0;
    for (const char *child; !code && (child = next_name(listing));)
        if (!remove_entry(dirfd(listing), child) && !hoist(dirfd(listing), child, top, serial))
            code = errno;
    closedir(listing);
    return code || remove_entry(top, name) ? code : errno;
}

int tree_remove(const char *path) {
    if (remove_entry(AT_FDCWD, path))
        return 0;
    DIR *top = open_to_empty(AT_FDCWD, path);
    if (!top)
        return errno;
    int code = 0;
    unsigned long serial = 0, before = 0;
    do {
        before = serial;
        rewinddir(top);
        for (const char *name; !code && (name = next_name(top));)
            code = remove_entry(dirfd(top), name) ? 0 : dissolve(dirfd(top), name, &serial);
    } while (!code && serial != before);
    closedir(top);
    return code || rmdir(path) == 0 ? code : errno;
}
