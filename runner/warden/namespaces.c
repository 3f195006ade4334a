#include "runner/warden/namespaces.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <linux/sockios.h>
#include <net/if.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/warden/kernel_file.h"
#include "runner/warden/must.h"
#include "runner/warden/root.h"

#define HOST_NAME "sandbox"

/* A child that waits until its parent has mapped its ids and closed `gate`. */
typedef struct {
    pid_t id;
    int gate;
} HeldChild;

static HeldChild fork_held(unsigned long flags, pid_t *noted_id) {
    int gate[2];
    must(pipe2(gate, O_CLOEXEC), "make", "a pipe");
#ifdef __s390__
    long id = syscall(SYS_clone, NULL, flags | SIGCHLD, noted_id);
#else
    long id = syscall(SYS_clone, flags | SIGCHLD, NULL, noted_id, NULL, NULL);
#endif
    HeldChild child = {must(id, "create", "namespaces"), gate[1]};
    char byte = 0;
    if (child.id == 0) {
        close(gate[1]);
        if (read(gate[0], &byte, 1) != 1)
            _exit(1);
    }
    close(gate[0]);
    return child;
}

static bool write_about(pid_t child, const char *name, const char *text, Arena *arena) {
    return kernel_write(AT_FDCWD, arena_printf(arena, "/proc/%d/%s", child, name), text);
}

static bool map_ids(pid_t child, Account inner, Account outer, Arena *arena) {
    return (geteuid() == 0 || write_about(child, "setgroups", "deny", arena)) &&
           write_about(child, "uid_map", arena_printf(arena, "%u %u 1", inner.user, outer.user), arena) &&
           write_about(child, "gid_map", arena_printf(arena, "%u %u 1", inner.group, outer.group), arena);
}

/* Lets `reader` read the tree as its owner can. Where the file system cannot do that, it stays as it is. */
static void lend_ownership(int tree, Account reader, Arena *arena) {
    struct stat status;
    must(fstat(tree, &status), "read", "a mount");
    HeldChild holder = fork_held(CLONE_NEWUSER, NULL);
    int space = open(arena_printf(arena, "/proc/%d/ns/user", holder.id), O_RDONLY | O_CLOEXEC);
    struct mount_attr change = {.attr_set = MOUNT_ATTR_IDMAP, .userns_fd = (uint64_t)space};
    if (map_ids(holder.id, (Account){status.st_uid, status.st_gid}, reader, arena))
        syscall(SYS_mount_setattr, tree, "", AT_EMPTY_PATH | AT_RECURSIVE, &change, sizeof change);
    close(space);
    close(holder.gate);
    waitpid(holder.id, NULL, 0);
}

/* Root may name what it could not reach from inside a user namespace. The rest is -1. */
static int *copy_trees_as_root(const Plan *plan, Arena *arena) {
    int *trees = arena_new(arena, int, plan->mounts.count + 1);
    for (size_t i = 0; i < plan->mounts.count; i++) {
        const Mount *wanted = &plan->mounts.items[i];
        trees[i] = wanted->kind != MOUNT_SYSTEM && geteuid() == 0 ? root_copy_tree(wanted->source) : -1;
        if (trees[i] >= 0 && wanted->kind != MOUNT_WRITABLE)
            lend_ownership(trees[i], plan->settings.identity, arena);
    }
    return trees;
}

/* A network namespace with its loopback up. It is the slowest to make, so a thread does it meanwhile. */
static void *make_network(void *space) {
    struct ifreq request = {.ifr_name = "lo", .ifr_flags = IFF_UP};
    must(unshare(CLONE_NEWNET), "create", "a network namespace");
    int handle = must(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0), "open", "a socket");
    must(ioctl(handle, SIOCSIFFLAGS, &request), "bring up", "the loopback interface");
    *(int *)space = must(ioctl(handle, SIOCGSKNS), "open", "the network namespace");
    close(handle);
    return NULL;
}

static bool enter_root_and_network(const Plan *plan, const int *trees, Arena *arena) {
    if (plan->settings.has_network)
        return root_enter(plan, trees, arena);
    pthread_t maker;
    int space = -1;
    if (pthread_create(&maker, NULL, make_network, &space) != 0)
        give_up("cannot start a thread");
    bool hides_sockets = root_enter(plan, trees, arena);
    pthread_join(maker, NULL);
    must(setns(space, CLONE_NEWNET), "enter", "the network namespace");
    close(space);
    return hides_sockets;
}

static ControlSet settle_in(const Plan *plan, int *trees, Arena *arena) {
    must(mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL), "use", "the mount namespace");
    for (size_t i = 0; i < plan->mounts.count; i++)
        if (trees[i] < 0)
            trees[i] =
                must(root_copy_tree(plan->mounts.items[i].source), "mount", plan->mounts.items[i].source);
    /* Only root can shed its other groups. */
    if (setgroups(0, NULL) != 0 && errno != EPERM)
        must(-1, "drop", "groups");
    must(setresgid(INNER_ID, INNER_ID, INNER_ID), "change", "the group");
    must(setresuid(INNER_ID, INNER_ID, INNER_ID), "change", "the user");
    must(prctl(PR_SET_PDEATHSIG, SIGKILL), "tie", "the sandbox to its parent");
    must(sethostname(HOST_NAME, strlen(HOST_NAME)), "set", "the host name");
    return enter_root_and_network(plan, trees, arena) ? CONTROL(MOUNT_SOCKETS) : 0;
}

pid_t namespaces_fork(ControlSet *enforced, const Plan *plan, pid_t *successor, Arena *arena) {
    int *trees = copy_trees_as_root(plan, arena);
    unsigned long spaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWIPC | CLONE_NEWUTS;
    HeldChild child = fork_held(spaces | (successor ? CLONE_PARENT | CLONE_PARENT_SETTID : 0), successor);
    if (child.id == 0) {
        *enforced |= settle_in(plan, trees, arena);
        return 0;
    }
    if (!map_ids(child.id, (Account){INNER_ID, INNER_ID}, plan->settings.identity, arena))
        must(-1, "map", "the sandbox's user");
    must(write(child.gate, "", 1), "start", "the sandbox");
    return child.id;
}
