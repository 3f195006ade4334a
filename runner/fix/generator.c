#include "runner/fix/generator.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/clock.h"
#include "runner/patch/patch.h"

enum { READ_STEP = 64 * 1024, CHECK_MILLISECONDS = 20 };

static int spawn(pid_t *child, const char *command, const char *folder, int input, int output) {
    char *const arguments[] = {"sh", "-c", (char *)command, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, folder);
    int code = posix_spawn(child, "/bin/sh", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

/* It is over when it has exited and nothing is left to read: a server that it started may hold the pipe. */
static bool collect(Buffer *output, int *status, pid_t child, int pipe, double seconds, Error *err) {
    bool has_exited = false;
    for (double deadline = clock_seconds() + seconds;
         clock_seconds() < deadline && output->size >> 20 < PATCH_LIMIT_MB;) {
        bool is_ready = poll(&(struct pollfd){pipe, POLLIN}, 1, has_exited ? 0 : CHECK_MILLISECONDS) > 0;
        ssize_t got = is_ready ? read(pipe, buffer_reserve(output, READ_STEP), READ_STEP) : 0;
        if (got > 0)
            output->size += (size_t)got;
        else if (has_exited)
            return true;
        else
            has_exited = waitpid(child, status, WNOHANG) != 0;
    }
    if (!has_exited && kill(child, SIGKILL) == 0)
        waitpid(child, NULL, 0);
    if (output->size >> 20 >= PATCH_LIMIT_MB)
        return fail(err, "it printed more than the limit of %d MB", PATCH_LIMIT_MB);
    return fail(err, "it did not finish in %g s. Raise --time-limit.", seconds);
}

bool generator_run(Str *out, Generator generator, const char *folder, Str input, Arena *arena, Error *err) {
    int file = memfd_create("context", MFD_CLOEXEC), ends[2] = {-1, -1}, status = 0;
    pid_t child = 0;
    bool is_ready = file >= 0 && pwrite(file, input.data, input.size, 0) == (ssize_t)input.size &&
                    pipe2(ends, O_CLOEXEC) == 0;
    int code = is_ready ? spawn(&child, generator.command, folder, file, ends[1]) : errno;
    Buffer output = {.arena = arena};
    bool ok = (child > 0 || fail(err, "it cannot be started: %s", strerror(code))) &&
              collect(&output, &status, child, ends[0], generator.seconds, err);
    close(file);
    close(ends[0]);
    close(ends[1]);
    *out = buffer_str(&output);
    if (ok && WIFSIGNALED(status))
        return fail(err, "it was ended by signal %d", WTERMSIG(status));
    return ok && (WEXITSTATUS(status) == 0 || fail(err, "it exited with code %d", WEXITSTATUS(status)));
}
