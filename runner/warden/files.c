#include "runner/warden/files.h"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "runner/warden/must.h"

void files_deliver(const Plan *plan, Arena *arena) {
    for (size_t i = 0; i < plan->files.count; i++) {
        const JobFile *file = &plan->files.items[i];
        const char *path = path_join(arena, plan->lists[LIST_FOLDERS].items[FOLDER_WORK], file->path);
        unlink(path);
        int descriptor = must(open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644), "create", path);
        for (Str rest = file->content; rest.size;)
            rest = str_from(rest, (size_t)must(write(descriptor, rest.data, rest.size), "write", path));
        close(descriptor);
    }
}

static bool read_beneath(Str *out, int folder, const char *path, size_t limit, Arena *arena) {
    struct open_how how = {.flags = O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY,
                           .resolve = RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS};
    int descriptor = (int)syscall(SYS_openat2, folder, path, &how, sizeof how);
    if (descriptor < 0)
        return false;
    struct stat status;
    bool ok = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && (size_t)status.st_size <= limit &&
              file_read_stream(out, descriptor, limit, arena) == 0;
    close(descriptor);
    return ok;
}

void files_collect(const Plan *plan, Link *link) {
    const StringList *paths = &plan->lists[LIST_COLLECTED];
    size_t limit = (size_t)plan->settings.limits[STEP_RUN].of[LIMIT_OUTPUT];
    int folder = open(plan->lists[LIST_FOLDERS].items[FOLDER_START], O_PATH | O_NOFOLLOW | O_CLOEXEC);
    for (size_t i = 0; i < paths->count; i++) {
        Arena arena = {0};
        Str content = {0};
        bool exists = read_beneath(&content, folder, paths->items[i], limit, &arena);
        wire_put_pair(&link->outgoing, WIRE_FILE, exists, paths->items[i], content);
        link_flush(link);
        arena_free(&arena);
    }
    close(folder);
}
