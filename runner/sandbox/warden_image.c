#include "runner/sandbox/warden_image.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#if __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
#endif

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "runner/job/state.h"
#include "runner/warden/warden.h"

extern const char *const embedded_warden;
extern const size_t embedded_warden_size;

enum { MEMFD_EXECUTABLE = 0x10 }; /* MFD_EXEC, from Linux 6.3 */

static void discard_file(const char *path, Arena *arena) {
    (void)arena;
    unlink(path);
}

bool warden_file(const char **out, Arena *arena, Error *err) {
    Str image = {embedded_warden, embedded_warden_size};
    const char *folder = NULL;
    if (!state_folder(&folder, "wardens", arena, err))
        return false;
    *out = path_join(arena, folder, arena_printf(arena, "%016" PRIx64, hash_str(image)));
    FileContents found;
    if (file_read(&found, *out, image.size + 1, arena) == 0 && str_equal(found.bytes, image))
        return true;
    sweep_leftovers(folder, discard_file, arena);
    const char *draft = path_join(arena, folder, unique_name(arena));
    return file_create(draft, image, err) && ((chmod(draft, 0555) == 0 && rename(draft, *out) == 0) ||
                                              fail(err, "cannot write %s: %s", *out, strerror(errno)));
}

static bool start_file(Process *out, const char *path, Arena *arena, Error *err) {
    Command command = {0};
    array_push(arena, command.arguments, path);
    for (char **variable = environ; *variable; variable++)
        array_push(arena, command.environment, str_copy(arena, (Str){*variable, strcspn(*variable, "=")}));
    return process_start(out, &command, arena, err);
}

typedef struct {
    const Plan *plan;
    Arena *arena;
} WardenSetup;

static void found_warden(void *context, pid_t *successor) {
    const WardenSetup *setup = context;
    warden_found(setup->plan, successor, setup->arena);
}

bool warden_start_copy(Process *out, const Plan *plan, Arena *arena, Error *err) {
    Command copy = {
        {(const char *[]){"the warden"}, 1}, .founder = found_warden, &(WardenSetup){plan, arena}};
    char **own = environ, *nothing[] = {NULL};
    environ = nothing;
    bool is_started = process_start(out, &copy, arena, err);
    environ = own;
    return is_started;
}

/* After fork, real work is safe only if there was never another thread. A sanitizer needs the host's files.
 */
bool warden_can_be_copy(void) {
#if __has_include(<sys/single_threaded.h>) && !defined(__SANITIZE_ADDRESS__)
    return __libc_single_threaded;
#else
    return false;
#endif
}

static int in_memory = -1;

/* Once for all runs, since writing it is a tenth of what a sandbox costs. Sealed, as they all share it. */
static void copy_to_memory(void) {
    int memory = memfd_create("warden", MFD_CLOEXEC | MFD_ALLOW_SEALING | MEMFD_EXECUTABLE);
    if (memory < 0)
        memory = memfd_create("warden", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (memory >= 0 &&
        write(memory, embedded_warden, embedded_warden_size) == (ssize_t)embedded_warden_size &&
        fcntl(memory, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) == 0)
        in_memory = memory;
    else if (memory >= 0)
        close(memory);
}

bool warden_start(Process *out, Arena *arena, Error *err) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, copy_to_memory);
    bool is_started =
        in_memory >= 0 && start_file(out, arena_printf(arena, "/proc/self/fd/%d", in_memory), arena, err);
    /* Some systems run no program from memory. */
    const char *path = NULL;
    return is_started || (warden_file(&path, arena, err) && start_file(out, path, arena, err));
}
