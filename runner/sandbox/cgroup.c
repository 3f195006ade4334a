#include "runner/sandbox/cgroup.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "runner/job/state.h"
#include "runner/warden/kernel_file.h"

#define HIERARCHIES "/sys/fs/cgroup"
#define OWN_LEAF "assay-supervisor"

/* In the order of writing. Each version has its own files, and swap may not be counted at all. */
static const struct {
    const char *name;
    Limit limit; /* LIMIT_NONE to write 0 */
} limit_files[] = {{"memory.max", LIMIT_MEMORY},
                   {"memory.swap.max", LIMIT_NONE},
                   {"memory.limit_in_bytes", LIMIT_MEMORY},
                   {"memory.memsw.limit_in_bytes", LIMIT_MEMORY},
                   {"memory.swappiness", LIMIT_NONE},
                   {"pids.max", LIMIT_PROCESSES}};

static long file_system_of(const char *folder) {
    struct statfs system;
    return statfs(folder, &system) == 0 ? (long)system.f_type : 0;
}

static bool is_marked(const char *folder, const char *attribute) {
    char value = 0;
    return getxattr(folder, attribute, &value, 1) == 1 && value == '1';
}

static bool is_delegated(const char *folder) {
    struct stat status;
    if (geteuid() == 0)
        return is_marked(folder, "trusted.delegate") || is_marked(folder, "user.delegate");
    return stat(folder, &status) == 0 && status.st_uid == geteuid();
}

static bool lists_controllers(const char *folder, const char *name, Arena *arena) {
    KernelText file;
    kernel_read(&file, AT_FDCWD, path_join(arena, folder, name));
    const char *words = str_copy(arena, str_trim(str_of(file.text)));
    return str_in(str_of("memory"), words) && str_in(str_of("pids"), words);
}

/* In version 2, a cgroup cannot both hold a process and limit its children. If this process is alone in
 * it, it steps down into a leaf. */
static bool enable_controllers(const char *folder, Arena *arena) {
    if (lists_controllers(folder, "cgroup.subtree_control", arena))
        return true;
    if (!lists_controllers(folder, "cgroup.controllers", arena))
        return false;
    KernelText members;
    kernel_read(&members, AT_FDCWD, path_join(arena, folder, "cgroup.procs"));
    if (strcmp(members.text, arena_printf(arena, "%ld\n", (long)getpid())) == 0) {
        mkdir(path_join(arena, folder, OWN_LEAF), 0755);
        kernel_write(AT_FDCWD, path_join(arena, folder, OWN_LEAF "/cgroup.procs"), "0");
    } else if (members.text[0]) {
        return false;
    }
    return kernel_write(AT_FDCWD, path_join(arena, folder, "cgroup.subtree_control"), "+memory +pids");
}

/* The folder of this process in the hierarchy of `controller`, which is "" for version 2. */
static const char *own_folder(const char *controller, Arena *arena) {
    KernelText file;
    kernel_read(&file, AT_FDCWD, "/proc/self/cgroup");
    const char *key = arena_printf(arena, ":%s:/", controller), *at = strstr(file.text, key);
    if (!at)
        return NULL;
    at += strlen(key);
    const char *folder = arena_printf(arena, HIERARCHIES "/%s/%.*s", controller, (int)strcspn(at, "\n"), at);
    return path_normalize(arena, folder);
}

static StringList find_unified(Arena *arena) {
    StringList parents = {0};
    const char *own = own_folder("", arena), *parent = own ? path_parent(arena, own) : NULL;
    if (own && is_delegated(own) && enable_controllers(own, arena))
        array_push(arena, parents, own);
    else if (own && is_delegated(parent) && lists_controllers(parent, "cgroup.subtree_control", arena))
        array_push(arena, parents, parent);
    return parents;
}

static StringList find_delegated(Arena *arena) {
    if (file_system_of(HIERARCHIES) == CGROUP2_SUPER_MAGIC)
        return find_unified(arena);
    StringList parents = {0};
    const char *memory = own_folder("memory", arena), *tasks = own_folder("pids", arena);
    if (memory && tasks && is_delegated(memory) && is_delegated(tasks)) {
        array_push(arena, parents, memory);
        array_push(arena, parents, tasks);
    }
    return parents;
}

static bool find_named(StringList *parents, const char *named, Arena *arena, Error *err) {
    Str part;
    for (Str rest = str_of(named); str_split(&rest, ':', &part);) {
        const char *folder = str_copy(arena, part);
        long system = folder[0] == '/' && parents->count < 2 ? file_system_of(folder) : 0;
        if (system != CGROUP2_SUPER_MAGIC && system != CGROUP_SUPER_MAGIC)
            return fail(err,
                        "ASSAY_CGROUP takes the full path of a cgroup, or MEMORY:PIDS for version 1, not %s",
                        named);
        if (system == CGROUP2_SUPER_MAGIC && !enable_controllers(folder, arena))
            return fail(err,
                        "ASSAY_CGROUP: %s must be writable, hold no other process, and have the "
                        "memory and pids controllers",
                        folder);
        array_push(arena, *parents, folder);
    }
    return true;
}

static void discard_cgroup(const char *path, Arena *arena) {
    (void)arena;
    rmdir(path);
}

static bool write_limits(const char *folder, const Limits *limits, Arena *arena) {
    for (size_t i = 0; i < COUNT(limit_files); i++) {
        double value = limit_files[i].limit == LIMIT_NONE ? 0 : limits->of[limit_files[i].limit];
        const char *path = path_join(arena, folder, limit_files[i].name);
        if (!kernel_write(AT_FDCWD, path, arena_printf(arena, "%.0f", value)) && errno != ENOENT)
            return false;
    }
    return true;
}

static bool create_below(const char *parent, Plan *plan, Arena *arena, Error *err) {
    sweep_leftovers(parent, discard_cgroup, arena);
    for (StepKind step = 0; step < STEP_COUNT; step++) {
        if (!plan->lists[LIST_ARGUMENTS + step].count)
            continue;
        const char *folder = path_join(arena, parent, unique_name(arena));
        array_push(arena, plan->lists[LIST_CGROUPS + step], folder);
        if (mkdir(folder, 0755) != 0 || !write_limits(folder, &plan->settings.limits[step], arena))
            return fail(err, "cannot make a cgroup in %s: %s", parent, strerror(errno));
    }
    return true;
}

static bool has_file(StringList folders, const char *name, Arena *arena) {
    for (size_t i = 0; i < folders.count; i++)
        if (file_exists(path_join(arena, folders.items[i], name)))
            return true;
    return false;
}

static bool create_all(StringList parents, Plan *plan, Arena *arena, Error *err) {
    for (size_t i = 0; i < parents.count; i++)
        if (!create_below(parents.items[i], plan, arena, err))
            return false;
    StringList made = plan->lists[LIST_CGROUPS + STEP_RUN];
    return (has_file(made, "pids.max", arena) && has_file(made, "memory.stat", arena)) ||
           fail(err, "ASSAY_CGROUP must have both the memory and the pids controller. With version 1, name "
                     "two folders: MEMORY:PIDS");
}

bool cgroups_create(Plan *plan, Arena *arena, Error *err) {
    const char *named = getenv("ASSAY_CGROUP");
    StringList parents = {0};
    if (named && *named)
        return find_named(&parents, named, arena, err) && create_all(parents, plan, arena, err);
    if (!create_all(find_delegated(arena), plan, arena, err))
        cgroups_remove(plan);
    return true;
}

void cgroups_remove(Plan *plan) {
    for (StepKind step = 0; step < STEP_COUNT; step++) {
        StringList *folders = &plan->lists[LIST_CGROUPS + step];
        while (folders->count)
            rmdir(folders->items[--folders->count]);
    }
}
