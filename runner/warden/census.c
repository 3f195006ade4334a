#include "runner/warden/census.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/map.h"
#include "base/path.h"
#include "runner/warden/kernel_file.h"
#include "runner/warden/must.h"

/* Fields of /proc/ID/stat, counted from the one after the name. */
enum { FIELD_PARENT = 1, FIELD_FIRST_TIME = 11, FIELD_LAST_TIME = 14, FIELD_THREADS = 17 };
enum { KIB = 1024 };

typedef struct {
    uint32_t id, parent;
    double ticks, threads;
} Entry;

typedef Array(Entry) EntryList;

static bool read_entry(Entry *out, const char *id, Arena *arena) {
    KernelText file;
    kernel_read(&file, AT_FDCWD, arena_printf(arena, "/proc/%s/stat", id));
    const char *name_end = strrchr(file.text, ')');
    if (!name_end)
        return false;
    *out = (Entry){.id = (uint32_t)atol(id)};
    Str rest = str_trim(str_of(name_end + 1)), word;
    for (size_t field = 0; field <= FIELD_THREADS && str_split(&rest, ' ', &word); field++) {
        if (field == FIELD_PARENT)
            out->parent = (uint32_t)atol(word.data);
        else if (field >= FIELD_FIRST_TIME && field <= FIELD_LAST_TIME)
            out->ticks += (double)atoll(word.data);
        else if (field == FIELD_THREADS)
            out->threads = (double)atol(word.data);
    }
    return true;
}

static EntryList list_processes(Arena *arena) {
    EntryList all = {0};
    DIR *listing = opendir("/proc");
    if (!listing)
        give_up("cannot list the processes in /proc");
    Entry entry;
    for (const struct dirent *name; (name = readdir(listing));)
        if (is_digit(name->d_name[0]) && read_entry(&entry, name->d_name, arena))
            array_push(arena, all, entry);
    closedir(listing);
    return all;
}

/* In a namespace of its own, every other process descends from the first. */
static EntryList list_descendants(Arena *arena) {
    EntryList all = list_processes(arena), family = {0};
    Map is_kin = {.arena = arena};
    uint32_t self = (uint32_t)getpid();
    *map_at(&is_kin, self) = true;
    for (size_t before = SIZE_MAX; before != family.count;) {
        before = family.count;
        for (size_t i = 0; i < all.count; i++) {
            if (map_get(&is_kin, all.items[i].id) || !(self == 1 || map_get(&is_kin, all.items[i].parent)))
                continue;
            *map_at(&is_kin, all.items[i].id) = true;
            array_push(arena, family, all.items[i]);
        }
    }
    return family;
}

/* False if the file does not have the fields, as for a thread that has ended. */
static bool add_footprint(Footprint *sum, const char *path, const char *const labels[3]) {
    KernelText file;
    kernel_read(&file, AT_FDCWD, path);
    double anonymous = kernel_field(&file, labels[0]);
    if (anonymous < 0)
        return false;
    sum->private_bytes += (anonymous + kernel_field(&file, labels[1])) * KIB;
    sum->shared_bytes += kernel_field(&file, labels[2]) * KIB;
    return true;
}

static bool add_resident(Footprint *sum, const char *folder, Arena *arena) {
    static const char *const labels[] = {"RssAnon:", "VmSwap:", "RssShmem:"};
    return add_footprint(sum, path_join(arena, folder, "status"), labels);
}

/* The first thread may have ended while the others go on. Returns the folder that was read. */
static const char *add_process(Footprint *sum, uint32_t id, Arena *arena) {
    const char *folder = arena_printf(arena, "/proc/%u", id);
    DIR *threads = add_resident(sum, folder, arena) ? NULL : opendir(path_join(arena, folder, "task"));
    if (!threads)
        return folder;
    for (const struct dirent *thread; (thread = readdir(threads));) {
        folder = arena_printf(arena, "/proc/%u/task/%s", id, thread->d_name);
        if (is_digit(thread->d_name[0]) && add_resident(sum, folder, arena))
            break;
    }
    closedir(threads);
    return folder;
}

Census census_take(Arena *arena) {
    EntryList family = list_descendants(arena);
    Census census = {0};
    for (size_t i = 0; i < family.count; i++) {
        const Entry *entry = &family.items[i];
        array_push(arena, census.members, add_process(&census.footprint, entry->id, arena));
        census.tasks += entry->threads;
        census.cpu_seconds += entry->ticks / (double)sysconf(_SC_CLK_TCK);
    }
    return census;
}

Footprint census_exact_footprint(const Census *census, Arena *arena) {
    static const char *const labels[] = {"Pss_Anon:", "SwapPss:", "Pss_Shmem:"};
    Footprint sum = {0};
    for (size_t i = 0; i < census->members.count; i++)
        if (!add_footprint(&sum, path_join(arena, census->members.items[i], "smaps_rollup"), labels))
            add_resident(&sum, census->members.items[i], arena);
    return sum;
}

double census_last_id(void) {
    KernelText file;
    kernel_read(&file, AT_FDCWD, "/proc/loadavg");
    return (double)atol(str_after_last(str_of(file.text), ' ').data);
}

static void kill_descendants(void) {
    if (getpid() == 1) {
        kill(-1, SIGKILL);
        return;
    }
    Arena arena = {0};
    EntryList family = list_descendants(&arena);
    for (size_t i = 0; i < family.count; i++)
        kill((pid_t)family.items[i].id, SIGKILL);
    arena_free(&arena);
}

void census_kill_all(Reaped *reaped, void *context) {
    int status = 0;
    struct rusage usage;
    for (pid_t id; (id = wait4(-1, &status, WNOHANG | __WALL, &usage)) >= 0;) {
        if (id == 0) {
            kill_descendants();
            id = wait4(-1, &status, __WALL, &usage);
        }
        if (reaped && id > 0)
            reaped(context, id, status, &usage);
    }
}
