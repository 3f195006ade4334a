#include "runner/job/state.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

static const char *absolute_variable(const char *name) {
    const char *value = getenv(name);
    return value && value[0] == '/' ? value : NULL;
}

bool state_folder(const char **out, const char *name, Arena *arena, Error *err) {
    const char *state = absolute_variable("XDG_STATE_HOME"), *home = absolute_variable("HOME");
    if (!state && !home)
        return fail(err, "there is no folder to keep state in. Set XDG_STATE_HOME or HOME to a full path.");
    const char *parent = path_join(arena, state ? state : path_join(arena, home, ".local/state"), "assay");
    *out = path_join(arena, parent, name);
    int code = file_make_folders(parent, arena);
    if (!code && mkdir(*out, 0700) != 0 && errno != EEXIST)
        code = errno;
    return !code ||
           fail(err, "cannot make %s: %s. Set XDG_STATE_HOME to a writable folder.", *out, strerror(code));
}

const char *temporary_folder(void) {
    const char *folder = absolute_variable("TMPDIR");
    return folder ? folder : "/tmp";
}

/* A process id means something only in its own namespace. */
static const char *name_prefix(Arena *arena) {
    struct stat space = {0};
    stat("/proc/self/ns/pid", &space);
    return arena_printf(arena, "assay-%lx-", (unsigned long)space.st_ino);
}

const char *unique_name(Arena *arena) {
    unsigned long long noise = 0;
    while (getrandom(&noise, sizeof noise, 0) < 0 && errno == EINTR)
        continue;
    return arena_printf(arena, "%s%ld-%llx", name_prefix(arena), (long)getpid(), noise);
}

void sweep_leftovers(const char *folder, void (*discard)(const char *path, Arena *arena), Arena *arena) {
    const char *prefix = name_prefix(arena);
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        long owner = str_starts(str_of(entry->d_name), prefix) ? atol(entry->d_name + strlen(prefix)) : 0;
        if (owner > 0 && kill((pid_t)owner, 0) != 0 && errno == ESRCH)
            discard(path_join(arena, folder, entry->d_name), arena);
    }
    closedir(listing);
}
