#include "base/process.h"

#include <errno.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/file.h"
#include "base/system.h"

enum { READ_STEP = 64 * 1024, ERRORS_LIMIT = 4096 };

static bool is_replaced(const char *variable, const StringList *changes) {
    size_t size = strcspn(variable, "=");
    for (size_t i = 0; i < changes->count; i++)
        if (strcspn(changes->items[i], "=") == size && strncmp(changes->items[i], variable, size) == 0)
            return true;
    return false;
}

static char *const *make_environment(const StringList *changes, Arena *arena) {
    StringList list = {0};
    for (char **variable = environ; *variable; variable++)
        if (!is_replaced(*variable, changes))
            array_push(arena, list, *variable);
    for (size_t i = 0; i < changes->count; i++)
        if (strchr(changes->items[i], '='))
            array_push(arena, list, changes->items[i]);
    array_push(arena, list, NULL);
    return (char *const *)list.items;
}

static int spawn(Process *process, const Command *command, int channel, Arena *arena) {
    char **arguments = arena_new(arena, char *, command->arguments.count + 1);
    memcpy(arguments, command->arguments.items, command->arguments.count * sizeof(char *));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, channel, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, channel, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, process->errors, STDERR_FILENO);
    int code = posix_spawnp(&process->id, arguments[0], &actions, NULL, arguments,
                            make_environment(&command->environment, arena));
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

static _Noreturn void be_founder(const Command *command, int channel, int errors, pid_t *successor) {
    if (dup2(channel, STDIN_FILENO) >= 0 && dup2(channel, STDOUT_FILENO) >= 0 &&
        dup2(errors, STDERR_FILENO) >= 0)
        command->founder(command->context, successor);
    _exit(1);
}

/* A founder that failed before it had a successor stands for the process itself. */
static int found(Process *process, const Command *command, int channel) {
    process->id = 0;
    /* NOLINTBEGIN(clang-analyzer-*fork): on Linux it is a thread of its own, while this one sleeps */
    pid_t founder = vfork();
    if (founder == 0)
        be_founder(command, channel, process->errors, &process->id);
    /* NOLINTEND(clang-analyzer-*fork) */
    if (founder < 0)
        return errno;
    while (process->id && waitpid(founder, NULL, 0) < 0 && errno == EINTR)
        continue;
    process->id = process->id ? process->id : founder;
    return 0;
}

bool process_start(Process *out, const Command *command, Arena *arena, Error *err) {
    int ends[2] = {-1, -1};
    Process process = {.errors = system_scratch_file()};
    if (process.errors >= 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0)
        process.output = fdopen(ends[0], "r");
    int code = errno;
    if (process.output)
        code =
            command->founder ? found(&process, command, ends[1]) : spawn(&process, command, ends[1], arena);
    close(ends[1]);
    process.input = ends[0];
    if (process.output && code == 0) {
        *out = process;
        return true;
    }
    if (process.output)
        fclose(process.output);
    else
        close(ends[0]);
    close(process.errors);
    return fail(err, "cannot run %s: %s", command->arguments.items[0], strerror(code));
}

bool process_send(const Process *process, Str bytes) {
    while (bytes.size) {
        ssize_t sent = send(process->input, bytes.data, bytes.size, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        bytes = str_from(bytes, sent > 0 ? (size_t)sent : 0);
    }
    return true;
}

ProcessResult process_finish(Process *process, Arena *arena) {
    Buffer output = {.arena = arena};
    shutdown(process->input, SHUT_WR);
    for (size_t got = READ_STEP; got == READ_STEP; output.size += got)
        got = fread(buffer_reserve(&output, READ_STEP), 1, READ_STEP, process->output);
    fclose(process->output);
    int status = 0;
    while (waitpid(process->id, &status, 0) < 0 && errno == EINTR)
        continue;
    ProcessResult result = {WIFEXITED(status) ? WEXITSTATUS(status) : -1, buffer_str(&output), {"", 0}};
    lseek(process->errors, 0, SEEK_SET);
    file_read_stream(&result.errors, process->errors, ERRORS_LIMIT, arena);
    close(process->errors);
    *process = (Process){0};
    return result;
}

bool process_run(StringList arguments, Arena *arena, Error *err) {
    Process process;
    if (!process_start(&process, &(Command){arguments}, arena, err))
        return false;
    ProcessResult result = process_finish(&process, arena);
    return result.status == 0 || fail(err, "%.*s", STR_ARG(str_trim(result.errors)));
}
