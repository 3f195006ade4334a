#include "runner/warden/program.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "runner/warden/filters.h"
#include "runner/warden/kernel_file.h"
#include "runner/warden/must.h"

enum { MOST_OPEN_FILES = 4096, CPU_GRACE_SECONDS = 2 };

static void lower_limit(int resource, double value) {
    struct rlimit limit;
    must(getrlimit(resource, &limit), "read", "a resource limit");
    if (value < (double)limit.rlim_max)
        limit.rlim_max = (rlim_t)value;
    limit.rlim_cur = limit.rlim_max;
    must(setrlimit(resource, &limit), "set", "a resource limit");
}

static void apply_limits(const Plan *plan, const Limits *limits) {
    /* When memory runs out, the program goes before the warden and before anything on the host. */
    prctl(PR_SET_DUMPABLE, 1);
    kernel_write(AT_FDCWD, "/proc/self/oom_score_adj", "1000");
    lower_limit(RLIMIT_CORE, 1); /* unlike 0, this also stops a dump that would be piped to the host */
    lower_limit(RLIMIT_FSIZE, limits->of[LIMIT_FILE_SIZE]);
    lower_limit(RLIMIT_NOFILE, MOST_OPEN_FILES);
    if (limits->of[LIMIT_CPU] > 0)
        lower_limit(RLIMIT_CPU, limits->of[LIMIT_CPU] + CPU_GRACE_SECONDS);
    /* Only in its own user namespace is the count the program's alone. It includes the warden, and one
     * task more: see meter.c. */
    if (plan->settings.backend == BACKEND_NATIVE)
        lower_limit(RLIMIT_NPROC, limits->of[LIMIT_PROCESSES] + 2);
}

static void drop_privileges(const struct sock_fprog *filter) {
    for (unsigned long capability = 0; prctl(PR_CAPBSET_DROP, capability) == 0;)
        capability++;
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
    must(syscall(SYS_capset, &header, none), "drop", "capabilities");
    must(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "set", "no_new_privs");
    must(prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, filter), "load", "the seccomp filter");
}

static void set_environment(const Plan *plan) {
    const StringList *variables = &plan->lists[LIST_ENVIRONMENT];
    for (size_t i = 0; i < variables->count; i++)
        must(putenv((char *)variables->items[i]), "set", "the environment");
}

static void reset_signals(void) {
    sigset_t none;
    sigemptyset(&none);
    signal(SIGPIPE, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static _Noreturn void become_program(const Plan *plan, StepKind step, const Counters *counters,
                                     Arena *arena) {
    const StringList *words = &plan->lists[LIST_ARGUMENTS + step];
    char **arguments = arena_new(arena, char *, words->count + 1);
    memcpy(arguments, words->items, words->count * sizeof(char *));
    const char *folder = plan->lists[LIST_FOLDERS].items[FOLDER_START];
    must(setsid(), "start", "a session");
    if (plan->settings.merges_output)
        must(dup2(STDOUT_FILENO, STDERR_FILENO), "connect", "a pipe");
    apply_limits(plan, &plan->settings.limits[step]);
    set_environment(plan);
    reset_signals();
    bool is_metered = counters->holds_limits || plan->settings.allows_unmetered_memory;
    if (plan->settings.backend != BACKEND_NONE)
        drop_privileges(is_metered ? &filter_with_cgroup : &filter_without_cgroup);
    must(chdir(folder), "enter", folder);
    execvp(arguments[0], arguments);
    const char *advice = strchr(arguments[0], ' ') && words->count == 1
                             ? " Give a command as separate words, or a line of shell as sh -c 'LINE'."
                             : " It, or the interpreter that it names, is not in the sandbox.";
    give_up("cannot start %s: %s.%s", arguments[0], strerror(errno), errno == ENOENT ? advice : "");
}

/* Takes the input pipe from the standard input, which is left empty. */
static void connect_channel(int replies, int trouble) {
    complain_to(must(fcntl(trouble, F_DUPFD_CLOEXEC, CHANNEL_OUT + 1), "move", "a pipe"));
    replies = must(fcntl(replies, F_DUPFD_CLOEXEC, CHANNEL_OUT + 1), "move", "a pipe");
    must(dup2(STDIN_FILENO, CHANNEL_IN), "connect", "a pipe");
    must(dup2(replies, CHANNEL_OUT), "connect", "a pipe");
    must(dup2(must(open("/dev/null", O_RDONLY | O_CLOEXEC), "open", "/dev/null"), STDIN_FILENO), "connect",
         "/dev/null");
}

static int keep_end(const int ends[2], int kept) {
    close(ends[!kept]);
    must(fcntl(ends[kept], F_SETFL, O_NONBLOCK), "set up", "a pipe");
    return ends[kept];
}

Program program_start(const Plan *plan, StepKind step, const Counters *counters, Arena *arena) {
    enum { TROUBLE = 3, REPLIES };
    bool has_channel = plan->settings.has_channel && step == STEP_RUN;
    int pipes[REPLIES + 1][2];
    for (int i = 0; i < REPLIES + has_channel; i++)
        must(pipe2(pipes[i], O_CLOEXEC), "make", "a pipe");
    Program program = {.id = must(fork(), "start", "a process")};
    if (program.id == 0) {
        complain_to(pipes[TROUBLE][1]);
        for (int i = 0; i < TROUBLE; i++)
            must(dup2(pipes[i][i != STDIN_FILENO], i), "connect", "a pipe");
        counters_join(counters); /* before the channel takes the numbers of their descriptors */
        if (has_channel)
            connect_channel(pipes[REPLIES][1], pipes[TROUBLE][1]);
        become_program(plan, step, counters, arena);
    }
    for (int i = 0; i < TROUBLE; i++)
        program.streams[i] = keep_end(pipes[i], i == STDIN_FILENO);
    program.replies = has_channel ? keep_end(pipes[REPLIES], 0) : -1;
    close(pipes[TROUBLE][1]);
    char trouble[1024];
    ssize_t size = read(pipes[TROUBLE][0], trouble, sizeof trouble);
    if (size > 0)
        give_up("%.*s", (int)size, trouble);
    close(pipes[TROUBLE][0]);
    return program;
}
