#include "runner/warden/root.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "runner/job/layer.h"
#include "runner/warden/must.h"

/* Any folder that every host has will do to build on. */
#define BUILDING_SITE "/dev"
#define EMPTY_FOLDER "/.empty"

enum { PAGE_BYTES = 4096, SPARE_INODES = 512, MOUNT_TABLE_LIMIT = 16 << 20 };

static const char *const devices[] = {"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"};
static const char *const writable_folders[] = {"/tmp", "/dev/shm", WORK_FOLDER};
static const char *const hidden_files[] = {"/proc/keys", "/proc/cmdline"};
/* With a merged /usr these are links. Otherwise the plan mounts them. */
static const char *const host_links[] = {"/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32"};

static const struct {
    const char *path, *target;
} own_links[] = {{"dev/fd", "/proc/self/fd"},       {"dev/stdin", "/proc/self/fd/0"},
                 {"dev/stdout", "/proc/self/fd/1"}, {"dev/stderr", "/proc/self/fd/2"},
                 {"dev/ptmx", "pts/ptmx"},          {"var/tmp", "/tmp"}};

static const struct {
    const char *path, *text;
} own_files[] = {{"etc/passwd", "sandbox:x:1000:1000::/tmp:/bin/sh\nnobody:x:65534:65534::/:/bin/false\n"},
                 {"etc/group", "sandbox:x:1000:\nnogroup:x:65534:\n"},
                 {"etc/hosts", "127.0.0.1 localhost sandbox\n::1 localhost\n"}};

int root_copy_tree(const char *path) {
    return (int)syscall(SYS_open_tree, AT_FDCWD, path, OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE);
}

static void restrict_mount(int tree, const char *path, unsigned flags, uint64_t attributes) {
    struct mount_attr change = {.attr_set = attributes, .propagation = MS_PRIVATE};
    must(syscall(SYS_mount_setattr, tree, path, flags, &change, sizeof change), "restrict", "a mount");
}

static void attach(int tree, const char *target) {
    must(syscall(SYS_move_mount, tree, "", AT_FDCWD, target, MOVE_MOUNT_F_EMPTY_PATH | MOVE_MOUNT_T_SYMLINKS),
         "mount", target);
}

static void make_skeleton(void) {
    static const char *const folders[] = {"dev", "dev/pts", "dev/shm",       "etc",           "proc",
                                          "tmp", "var",     &WORK_FOLDER[1], &EMPTY_FOLDER[1]};
    for (size_t i = 0; i < COUNT(folders); i++)
        must(mkdir(folders[i], 0755), "make", folders[i]);
    for (size_t i = 0; i < COUNT(own_links); i++)
        must(symlink(own_links[i].target, own_links[i].path), "make", own_links[i].path);
    for (size_t i = 0; i < COUNT(own_files); i++) {
        int file = must(creat(own_files[i].path, 0644), "make", own_files[i].path);
        must(write(file, own_files[i].text, strlen(own_files[i].text)), "write", own_files[i].path);
        close(file);
    }
    for (size_t i = 0; i < COUNT(host_links); i++) {
        char target[256] = "";
        if (readlink(host_links[i], target, sizeof target - 1) > 0)
            must(symlink(target, host_links[i] + 1), "make", host_links[i]);
    }
}

/* One tmpfs holds all that can be written, so one size caps it. */
static void make_root(const Plan *plan, Arena *arena) {
    int device_trees[COUNT(devices)];
    for (size_t i = 0; i < COUNT(devices); i++)
        device_trees[i] = must(root_copy_tree(devices[i]), "mount", devices[i]);
    size_t size = (size_t)plan_ceiling(plan, LIMIT_DISK);
    const char *options =
        arena_printf(arena, "mode=755,size=%zu,nr_inodes=%zu", size, size / PAGE_BYTES + SPARE_INODES);
    must(mount("sandbox", BUILDING_SITE, "tmpfs", MS_NOSUID | MS_NODEV, options), "mount", "a tmpfs");
    must(chdir(BUILDING_SITE), "enter", "the new root");
    make_skeleton();
    for (size_t i = 0; i < COUNT(devices); i++) {
        must(mknod(devices[i] + 1, S_IFREG | 0644, 0), "make", devices[i]);
        restrict_mount(device_trees[i], "", AT_EMPTY_PATH, MOUNT_ATTR_RDONLY); /* their times and modes */
        attach(device_trees[i], devices[i] + 1);
        close(device_trees[i]);
    }
    /* The kernel grants a new /proc only while the host's is still in sight. */
    must(mount("proc", "proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL), "mount", "/proc");
    must(syscall(SYS_pivot_root, ".", "."), "change", "the root");
    must(umount2(".", MNT_DETACH), "let go of", "the host's root");
    must(chdir("/"), "enter", "the new root");
}

static void furnish_root(void) {
    for (size_t i = 0; i < COUNT(writable_folders); i++)
        must(mount(writable_folders[i], writable_folders[i], NULL, MS_BIND, NULL), "mount",
             writable_folders[i]);
    for (size_t i = 0; i < COUNT(hidden_files); i++)
        if (mount("/dev/null", hidden_files[i], NULL, MS_BIND, NULL) != 0 && errno != ENOENT)
            must(-1, "hide", hidden_files[i]);
    must(mount("devpts", "/dev/pts", "devpts", MS_NOSUID | MS_NOEXEC, "ptmxmode=666,max=64"), "mount",
         "/dev/pts");
}

static size_t count_mounts(Arena *arena) {
    int table = must(open("/proc/self/mounts", O_RDONLY | O_CLOEXEC), "read", "the mounts");
    Str text = {0}, line;
    file_read_stream(&text, table, MOUNT_TABLE_LIMIT, arena);
    close(table);
    size_t count = 0;
    while (str_split(&text, '\n', &line))
        count++;
    return count;
}

/* A read-only mount still leads to the sockets and FIFOs in it, and an overlay does not. But an overlay
 * would leave out what is mounted below the folder. */
static bool attach_view(int tree, const char *target, Arena *arena) {
    size_t before = count_mounts(arena);
    attach(tree, target);
    const char *layers = arena_printf(arena, "lowerdir=/proc/self/fd/%d:" EMPTY_FOLDER, tree);
    return count_mounts(arena) == before + 1 &&
           mount("view", target, "overlay", MS_RDONLY | MS_NOSUID | MS_NODEV, layers) == 0;
}

/* Files of an owner who is unknown here could not be copied up to be changed. */
static bool attach_throwaway(int tree, const char *target, uid_t owner, Arena *arena) {
    size_t before = count_mounts(arena);
    attach(tree, target);
    if (count_mounts(arena) != before + 1 || owner != geteuid())
        give_up("%s holds another mount, or is another user's", target);
    const char *layer = path_join(arena, WORK_FOLDER, layer_name(target, arena));
    const char *options =
        arena_printf(arena, "lowerdir=/proc/self/fd/%d,upperdir=%s/upper,workdir=%s/work,userxattr,volatile",
                     tree, layer, layer);
    must(mount("view", target, "overlay", MS_NOSUID | MS_NODEV, options), "make a writable view of", target);
    return true;
}

/* Returns whether no socket can be reached through the mount. */
static bool add_mount(const Mount *wanted, int tree, Arena *arena) {
    struct stat status;
    must(fstat(tree, &status), "read", wanted->source);
    bool is_folder = S_ISDIR(status.st_mode);
    file_make_folders(is_folder ? wanted->target : path_parent(arena, wanted->target), arena);
    if (!is_folder)
        mknod(wanted->target, S_IFREG | 0644, 0);
    restrict_mount(tree, "", AT_EMPTY_PATH | AT_RECURSIVE,
                   MOUNT_ATTR_NOSUID | MOUNT_ATTR_NODEV |
                       (wanted->kind == MOUNT_WRITABLE ? 0 : MOUNT_ATTR_RDONLY));
    if (wanted->kind == MOUNT_THROWAWAY)
        return attach_throwaway(tree, wanted->target, status.st_uid, arena);
    if (wanted->kind == MOUNT_VIEW && is_folder)
        return attach_view(tree, wanted->target, arena);
    attach(tree, wanted->target);
    return is_folder || S_ISREG(status.st_mode);
}

bool root_enter(const Plan *plan, const int *trees, Arena *arena) {
    bool hides_sockets = true;
    make_root(plan, arena);
    furnish_root();
    for (size_t i = 0; i < plan->mounts.count; i++) {
        hides_sockets &= add_mount(&plan->mounts.items[i], trees[i], arena);
        close(trees[i]);
    }
    restrict_mount(AT_FDCWD, "/", 0, MOUNT_ATTR_RDONLY);
    return hides_sockets;
}
