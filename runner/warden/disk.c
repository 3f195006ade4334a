#include "runner/warden/disk.h"

#include <dirent.h>
#include <math.h>
#include <sys/statfs.h>

#include "base/map.h"
#include "base/path.h"
#include "runner/warden/tree.h"

static double bytes_in_tmpfs(const char *folder) {
    struct statfs use;
    if (statfs(folder, &use) != 0)
        return 0;
    return (double)(max_size(use.f_blocks - use.f_bfree, use.f_files - use.f_ffree) * use.f_bsize);
}

double disk_volatile_bytes(const Plan *plan) {
    if (plan->settings.backend == BACKEND_NONE)
        return 0;
    if (plan->settings.backend == BACKEND_NATIVE) /* one tmpfs holds all three */
        return bytes_in_tmpfs("/tmp");
    return bytes_in_tmpfs("/tmp") + bytes_in_tmpfs("/dev/shm") +
           (plan->settings.keeps_work ? 0 : bytes_in_tmpfs(WORK_FOLDER));
}

typedef struct {
    double bytes;
    Map is_counted; /* by inode, for files with several names or none */
} Tally;

static void count_entry(void *context, int folder, const char *name, const struct stat *status) {
    Tally *tally = context;
    (void)folder, (void)name;
    bool is_repeat = status->st_nlink != 1 && (*map_at(&tally->is_counted, status->st_ino))++ > 0;
    tally->bytes += tree_entry_bytes(is_repeat ? &(struct stat){0} : status);
}

static void count_deleted(Tally *tally, const char *descriptors, dev_t device) {
    DIR *listing = opendir(descriptors);
    if (!listing)
        return;
    struct stat status;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (fstatat(dirfd(listing), entry->d_name, &status, 0) == 0 && status.st_nlink == 0 &&
            status.st_dev == device)
            count_entry(tally, -1, NULL, &status);
    closedir(listing);
}

double disk_lasting_bytes(const Plan *plan, const Census *census, Arena *arena) {
    const char *const *folders = plan->lists[LIST_FOLDERS].items;
    Tally tally = {.is_counted.arena = arena};
    bool is_bare = plan->settings.backend == BACKEND_NONE, is_whole = true;
    struct stat work;
    if (!is_bare && !plan->settings.keeps_work)
        return 0;
    if (is_bare)
        is_whole = tree_walk(folders[FOLDER_SCRATCH], count_entry, &tally);
    if (plan->settings.keeps_work)
        is_whole &= tree_walk(folders[FOLDER_WORK], count_entry, &tally);
    for (size_t i = 0; i < census->members.count && stat(folders[FOLDER_WORK], &work) == 0; i++)
        count_deleted(&tally, path_join(arena, census->members.items[i], "fd"), work.st_dev);
    return is_whole ? tally.bytes : INFINITY;
}

typedef struct {
    double size;
    struct timespec moment;
    bool is_found;
} Search;

static void match_entry(void *context, int folder, const char *name, const struct stat *status) {
    Search *search = context;
    (void)folder, (void)name;
    struct timespec written = status->st_mtim, moment = search->moment;
    bool is_recent =
        written.tv_sec == moment.tv_sec ? written.tv_nsec >= moment.tv_nsec : written.tv_sec > moment.tv_sec;
    search->is_found |= S_ISREG(status->st_mode) && (double)status->st_size == search->size && is_recent;
}

bool disk_has_file_of(const Plan *plan, double size, struct timespec moment) {
    Search search = {size, moment, false};
    tree_walk(plan->lists[LIST_FOLDERS].items[FOLDER_WORK], match_entry, &search);
    tree_walk(plan->lists[LIST_FOLDERS].items[FOLDER_SCRATCH], match_entry, &search);
    return search.is_found;
}
