#include "runner/sandbox/host.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/path.h"
#include "runner/warden/kernel_file.h"

/* From Linux 5.14, RLIMIT_NPROC counts for each user namespace apart. */
enum { LEAST_MAJOR = 5, LEAST_MINOR = 14 };

static const char *const system_folders[] = {"/usr",   "/bin",   "/sbin",   "/lib",
                                             "/lib32", "/lib64", "/libx32", "/nix/store"};

/* Nothing here holds a secret, as /etc/ssl/private, pip.conf, npmrc or Maven's settings can. */
static const char *const settings[] = {"/etc/ld.so.cache",   "/etc/alternatives", "/etc/os-release",
                                       "/etc/ssl/certs",     "/etc/php",          "/etc/crypto-policies",
                                       "/etc/maven/m2.conf", "/etc/maven/logging"};
static const char *const network_settings[] = {"/etc/resolv.conf", "/etc/hosts", "/etc/services",
                                               "/etc/pki/ca-trust", "/etc/ca-certificates"};

static const struct {
    const char *path;
    char bad_value;
    const char *advice;
} switches[] = {
    {"/proc/sys/kernel/apparmor_restrict_unprivileged_userns", '1',
     "AppArmor forbids user namespaces to programs without a profile. As root, copy integrations/apparmor/assay "
     "to /etc/apparmor.d/, put assay's path in it, and run `apparmor_parser -r /etc/apparmor.d/assay`."},
    {"/proc/sys/kernel/unprivileged_userns_clone", '0',
     "As root, run `sysctl kernel.unprivileged_userns_clone=1`."},
    {"/proc/sys/user/max_user_namespaces", '0', "As root, run `sysctl user.max_user_namespaces=10000`."},
};

bool host_has_recent_kernel(Error *err) {
    struct utsname system;
    uname(&system);
    char *rest = NULL;
    long major = strtol(system.release, &rest, 10), minor = *rest ? strtol(rest + 1, NULL, 10) : 0;
    return major > LEAST_MAJOR || (major == LEAST_MAJOR && minor >= LEAST_MINOR) ||
           fail(err, "it needs Linux %d.%d or later, and this is %s", LEAST_MAJOR, LEAST_MINOR,
                system.release);
}

static void add_present(MountList *mounts, const char *const *paths, size_t count, Arena *arena) {
    for (size_t i = 0; i < count; i++)
        if (access(paths[i], F_OK) == 0)
            array_push(arena, *mounts, (Mount){MOUNT_SYSTEM, paths[i], paths[i]});
}

/* Each JDK has a folder there, which its installation links to. */
static void add_java_settings(MountList *mounts, Arena *arena) {
    DIR *listing = opendir("/etc");
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (str_starts(str_of(entry->d_name), "java"))
            add_present(mounts, &(const char *){path_join(arena, "/etc", entry->d_name)}, 1, arena);
    closedir(listing);
}

void host_add_system_mounts(MountList *mounts, bool has_network, Arena *arena) {
    struct stat status;
    for (size_t i = 0; i < COUNT(system_folders); i++)
        if (lstat(system_folders[i], &status) == 0 && S_ISDIR(status.st_mode))
            array_push(arena, *mounts, (Mount){MOUNT_SYSTEM, system_folders[i], system_folders[i]});
    add_present(mounts, settings, COUNT(settings), arena);
    add_java_settings(mounts, arena);
    if (has_network)
        add_present(mounts, network_settings, COUNT(network_settings), arena);
}

bool host_is_system_path(const char *path) {
    for (size_t i = 0; i < COUNT(system_folders); i++)
        if (path_below(system_folders[i], path))
            return true;
    return false;
}

const char *host_namespace_advice(void) {
    KernelText value;
    for (size_t i = 0; i < COUNT(switches); i++)
        if (kernel_read(&value, AT_FDCWD, switches[i].path) && value.text[0] == switches[i].bad_value)
            return switches[i].advice;
    return "It needs Linux 5.14 and user namespaces. A container's default seccomp profile and masked /proc "
           "forbid them: run assay on the host, or in a container without those.";
}
