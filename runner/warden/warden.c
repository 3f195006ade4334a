#include "runner/warden/warden.h"

#include <dirent.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/warden/census.h"
#include "runner/warden/files.h"
#include "runner/warden/must.h"
#include "runner/warden/namespaces.h"
#include "runner/warden/tree.h"
#include "runner/warden/watch.h"

#define SANDBOX_CONTROLS                                                                                     \
    (CONTROL(FILESYSTEM) | CONTROL(PID_NAMESPACE) | CONTROL(NO_PRIVILEGES) | CONTROL(SECCOMP))

static void close_inherited(void) {
    if (syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, 0) == 0)
        return;
    DIR *listing = opendir("/proc/self/fd");
    if (!listing)
        give_up("cannot close the inherited descriptors");
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (atoi(entry->d_name) > STDERR_FILENO && atoi(entry->d_name) != dirfd(listing))
            close(atoi(entry->d_name));
    closedir(listing);
}

/* An image's own variables stay. Engines add the host's proxies, whose addresses may hold passwords. */
static void forget_proxies(Arena *arena) {
    for (size_t i = 0; environ[i];) {
        Str name = {environ[i], strcspn(environ[i], "=")};
        if (!str_ends_caseless(name, "_proxy") || !environ[i][name.size] ||
            unsetenv(str_copy(arena, name)) != 0)
            i++;
    }
}

static void start_clean(Arena *arena) {
    close_inherited();
    forget_proxies(arena);
    setsid(); /* Ctrl-C is for assay, which stops the run in good order */
    for (int number = 1; number < NSIG; number++)
        signal(number, number == SIGPIPE ? SIG_IGN : SIG_DFL);
    umask(022);
    prctl(PR_SET_NAME, "assay-warden");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

static pid_t fork_bare(const Plan *plan) {
    const char *const *folders = plan->lists[LIST_FOLDERS].items;
    must(mkdir(folders[FOLDER_SCRATCH], 0700), "make", folders[FOLDER_SCRATCH]);
    if (!plan->settings.keeps_work)
        must(mkdir(folders[FOLDER_WORK], 0700), "make", folders[FOLDER_WORK]);
    pid_t child = must(fork(), "start", "a process");
    if (child == 0)
        prctl(PR_SET_CHILD_SUBREAPER, 1);
    return child;
}

/* The outer warden only waits, and clears up however the inner one ended. */
static _Noreturn void outlive(pid_t inner, const Plan *plan) {
    int status = 0;
    waitpid(inner, &status, 0);
    if (plan->settings.backend == BACKEND_NONE) {
        census_kill_all(NULL, NULL);
        tree_remove(plan->lists[LIST_FOLDERS].items[FOLDER_SCRATCH]);
    }
    if (WIFSIGNALED(status))
        give_up("the warden was ended by signal %d", WTERMSIG(status));
    _exit(WEXITSTATUS(status));
}

static ControlSet check_container(const Plan *plan) {
    if (getpid() != 1 || geteuid() == 0)
        give_up("the engine did not start the warden as an unprivileged first process of its container");
    for (size_t i = 0; i < plan->mounts.count; i++)
        if (plan->mounts.items[i].kind == MOUNT_VIEW)
            return 0;
    return CONTROL(MOUNT_SOCKETS);
}

/* Returns in the process that is to be the program's parent. */
static ControlSet shut_in(const Plan *plan, pid_t *successor, Arena *arena) {
    Backend backend = plan->settings.backend;
    ControlSet enforced = CONTROL(LIMITS);
    if (backend != BACKEND_NONE)
        enforced |= SANDBOX_CONTROLS | (plan->settings.has_network ? 0 : CONTROL(NETWORK));
    if (backend == BACKEND_CONTAINER)
        return enforced | check_container(plan);
    pid_t inner =
        backend == BACKEND_NATIVE ? namespaces_fork(&enforced, plan, successor, arena) : fork_bare(plan);
    if (inner != 0 && successor)
        _exit(0);
    if (inner != 0)
        outlive(inner, plan);
    return enforced;
}

static void run_steps(const Plan *plan, const Counters *counters, Link *link, Arena *arena) {
    files_deliver(plan, arena);
    for (StepKind step = 0; step < STEP_COUNT; step++)
        if (plan->lists[LIST_ARGUMENTS + step].count && !watch_step(plan, step, &counters[step], link, arena))
            break;
    files_collect(plan, link);
    wire_put(&link->outgoing, WIRE_DONE, 0, (Str){0});
}

static _Noreturn void serve(const Plan *plan, Link *link, pid_t *successor, Arena *arena) {
    Counters counters[STEP_COUNT];
    for (StepKind step = 0; step < STEP_COUNT; step++)
        counters[step] = counters_open(plan, step, arena);
    ControlSet enforced =
        shut_in(plan, successor, arena) | (counters[STEP_RUN].holds_limits ? CONTROL(CGROUP) : 0);
    /* Keeps the program out of this process's memory and descriptors, so that it cannot forge a report. */
    must(prctl(PR_SET_DUMPABLE, 0), "protect", "the warden");
    wire_put(&link->outgoing, WIRE_READY, enforced, (Str){0});
    link_flush(link);
    if (!(plan->settings.required & ~enforced))
        run_steps(plan, counters, link, arena);
    link_flush(link);
    _exit(0);
}

void warden_serve(void) {
    Arena arena = {0};
    Link link;
    Plan plan;
    start_clean(&arena);
    link_open(&link, &arena);
    link_read_plan(&plan, &link, &arena);
    serve(&plan, &link, NULL, &arena);
}

void warden_found(const Plan *plan, pid_t *successor, Arena *arena) {
    Link link;
    start_clean(arena);
    link_open(&link, arena);
    serve(plan, &link, successor, arena);
}
