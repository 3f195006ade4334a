/* Run when assay is built: prints the C file that filters.h declares. So libseccomp is neither loaded nor
 * run for a sandbox. A system call newer than those that it knows gives ENOSYS, as on an older kernel. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/netlink.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

#include "base/memory.h"
#include "base/str.h"

enum { HIGHEST_CALL = 1023 };

static const char denied[] =
    "mount umount umount2 pivot_root chroot open_tree move_mount fsopen fsconfig fsmount fspick "
    "mount_setattr open_tree_attr unshare setns "
    "ptrace process_vm_readv process_vm_writev process_madvise pidfd_getfd kcmp "
    "bpf perf_event_open userfaultfd io_uring_setup io_uring_enter io_uring_register fanotify_init "
    "keyctl add_key request_key open_by_handle_at name_to_handle_at lookup_dcookie "
    "init_module finit_module delete_module kexec_load kexec_file_load reboot swapon swapoff acct "
    "quotactl quotactl_fd syslog settimeofday clock_settime clock_adjtime adjtimex sethostname "
    "setdomainname iopl ioperm modify_ldt vhangup uselib ustat sysfs move_pages migrate_pages";

/* Callers fall back to something else. clone3 hides its flags from a filter. */
static const char absent[] = "clone3 memfd_secret socketcall ipc";
static const char unmetered[] = "memfd_create shmget msgget semget";

static bool deny_if(scmp_filter_ctx filter, int code, int call, struct scmp_arg_cmp condition) {
    return seccomp_rule_add(filter, SCMP_ACT_ERRNO(code), call, 1, condition) == 0;
}

static bool add_clone_rules(scmp_filter_ctx filter) {
    static const uint64_t spaces[] = {CLONE_NEWUSER, CLONE_NEWNS,  CLONE_NEWPID,   CLONE_NEWNET,
                                      CLONE_NEWIPC,  CLONE_NEWUTS, CLONE_NEWCGROUP};
    unsigned flags = seccomp_arch_native() == SCMP_ARCH_S390X;
    bool ok = true;
    for (size_t i = 0; i < COUNT(spaces); i++)
        ok &= deny_if(filter, EPERM, SCMP_SYS(clone),
                      SCMP_CMP(flags, SCMP_CMP_MASKED_EQ, spaces[i], spaces[i]));
    return ok;
}

/* Other families reach past the network namespace, as AF_VSOCK does, or load modules. */
static bool add_socket_rules(scmp_filter_ctx filter) {
    bool ok = deny_if(filter, EAFNOSUPPORT, SCMP_SYS(socket), SCMP_A0(SCMP_CMP_GT, AF_NETLINK));
    for (uint64_t family = AF_INET + 1; family < AF_NETLINK; family++)
        ok &= family == AF_INET6 ||
              deny_if(filter, EAFNOSUPPORT, SCMP_SYS(socket), SCMP_A0(SCMP_CMP_EQ, family));
    return ok && seccomp_rule_add(filter, SCMP_ACT_ERRNO(EAFNOSUPPORT), SCMP_SYS(socket), 2,
                                  SCMP_A0(SCMP_CMP_EQ, AF_NETLINK), SCMP_A2(SCMP_CMP_NE, NETLINK_ROUTE)) == 0;
}

/* The warden has the program's user id, which is enough to have its limits lowered. */
static bool add_limit_rule(scmp_filter_ctx filter) {
    return seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(prlimit64), 2, SCMP_A0(SCMP_CMP_NE, 0),
                            SCMP_A2(SCMP_CMP_NE, 0)) == 0;
}

/* The errno value for a call, or 0 to allow it. */
static int refusal_of(Str name, bool has_cgroup) {
    if (str_in(name, absent) || (!has_cgroup && str_in(name, unmetered)))
        return ENOSYS;
    /* It takes disk faster than any watch can follow, and past RLIMIT_FSIZE. Callers then write zeros. */
    if (str_is(name, "fallocate"))
        return EOPNOTSUPP;
    return str_in(name, denied) ? EPERM : 0;
}

static bool add_rules(scmp_filter_ctx filter, bool has_cgroup, uint32_t *newest_call) {
    bool ok = seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS) == 0 &&
              add_clone_rules(filter) && add_socket_rules(filter) && add_limit_rule(filter);
    for (int call = 0; call <= HIGHEST_CALL; call++) {
        char *name = seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, call);
        int code = name ? refusal_of(str_of(name), has_cgroup) : 0;
        ok &= !code || seccomp_rule_add(filter, SCMP_ACT_ERRNO(code), call, 0) == 0;
        *newest_call = name ? (uint32_t)call : *newest_call;
        free(name);
    }
    return ok;
}

static void print_instruction(struct sock_filter step) {
    printf("{%u, %u, %u, %#x},\n", step.code, step.jt, step.jf, step.k);
}

static bool print_filter(const char *name, bool has_cgroup) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    FILE *code = tmpfile();
    uint32_t newest_call = 0;
    bool ok = filter && code && add_rules(filter, has_cgroup, &newest_call) &&
              seccomp_export_bpf(filter, fileno(code)) == 0 && fseek(code, 0, SEEK_SET) == 0;
    /* libseccomp has no rule for a range of calls. */
    const struct sock_filter preface[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, newest_call, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SCMP_ACT_ERRNO(ENOSYS))};
    size_t length = 0;
    printf("static struct sock_filter %s_code[] = {\n", name);
    for (; length < COUNT(preface); length++)
        print_instruction(preface[length]);
    for (struct sock_filter step; ok && fread(&step, sizeof step, 1, code) == 1; length++)
        print_instruction(step);
    printf("};\nconst struct sock_fprog %s = {%zu, %s_code};\n", name, length, name);
    seccomp_release(filter);
    if (code)
        fclose(code);
    return ok;
}

int main(void) {
    enum { API_WITH_KILL_PROCESS = 3 };
    /* The filter is for the kernel that it will run on, whatever the builder's can do. */
    seccomp_api_set(API_WITH_KILL_PROCESS);
    puts("#include \"runner/warden/filters.h\"");

    if (print_filter("filter_with_cgroup", true) && print_filter("filter_without_cgroup", false))
        return 0;
    fputs("libseccomp could not build the sandbox's filter. Build with -Drunner=disabled.\n", stderr);
    return 1;
}
