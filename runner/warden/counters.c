#include "runner/warden/counters.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "runner/warden/kernel_file.h"
#include "runner/warden/must.h"

/* Where a container sees its own cgroup, with version 2 and with version 1. */
static const char *container_folders[] = {"/sys/fs/cgroup", "/sys/fs/cgroup/memory", "/sys/fs/cgroup/pids"};

/* The first of the space-separated `names` that one of the folders has, or -1. */
static int open_first(StringList folders, const char *names, Arena *arena) {
    Str name;
    for (Str rest = str_of(names); str_split(&rest, ' ', &name);) {
        for (size_t i = 0; i < folders.count; i++) {
            int file = open(path_join(arena, folders.items[i], str_copy(arena, name)), O_RDONLY | O_CLOEXEC);
            if (file >= 0)
                return file;
        }
    }
    return -1;
}

/* An engine may drop a limit with no more than a warning. */
static bool is_capped(StringList folders, const char *names, double most, Arena *arena) {
    KernelText value;
    int file = open_first(folders, names, arena);
    kernel_reread(&value, file);
    close(file);
    return is_digit(value.text[0]) && (double)strtoull(value.text, NULL, 10) <= most;
}

Counters counters_open(const Plan *plan, StepKind step, Arena *arena) {
    StringList folders = plan->lists[LIST_CGROUPS + step];
    Counters counters = {.members = {-1, -1}, .is_own = folders.count > 0};
    for (size_t i = 0; i < min_size(folders.count, COUNT(counters.members)); i++) {
        const char *path = path_join(arena, folders.items[i], "cgroup.procs");
        counters.members[i] = must(open(path, O_WRONLY | O_CLOEXEC), "open", path);
    }
    if (plan->settings.backend == BACKEND_CONTAINER)
        folders = (StringList){container_folders, COUNT(container_folders)};
    counters.memory = open_first(folders, "memory.events memory.oom_control", arena);
    counters.tasks = open_first(folders, "pids.events", arena);
    counters.time = counters.is_own ? open_first(folders, "cpu.stat", arena) : -1;
    counters.holds_limits =
        is_capped(folders, "memory.max memory.limit_in_bytes", plan_ceiling(plan, LIMIT_MEMORY), arena) &&
        is_capped(folders, "pids.max", plan_ceiling(plan, LIMIT_PROCESSES), arena);
    return counters;
}

void counters_join(const Counters *counters) {
    for (size_t i = 0; i < COUNT(counters->members); i++)
        if (counters->members[i] >= 0)
            must(write(counters->members[i], "0", 1), "join", "the cgroup");
}

static double count_of(int file, const char *label) {
    KernelText text;
    double count = file >= 0 && kernel_reread(&text, file) ? kernel_field(&text, label) : 0;
    return count > 0 ? count : 0;
}

Counts counters_read(const Counters *counters) {
    return (Counts){count_of(counters->memory, "oom_kill "), count_of(counters->tasks, "max "),
                    count_of(counters->time, "usage_usec ") / 1e6};
}
