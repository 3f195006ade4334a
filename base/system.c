#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/memory.h"

#ifdef __linux__

#include <link.h>
#include <malloc.h>
#include <sched.h>
#include <stdalign.h>
#include <sys/inotify.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#ifndef sigev_notify_thread_id /* glibc has the name only from 2.41 */
#define sigev_notify_thread_id _sigev_un._tid
#endif

enum { LINK_SIZE = 32, STATUS_SIZE = 128, EVENTS_SIZE = 16384 };

size_t system_cores(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

void system_advise_huge(void *block, size_t size) {
    madvise(block, size, MADV_HUGEPAGE);
}

void *system_map(int descriptor, size_t size) {
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, descriptor, 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

size_t system_memory(bool only_resident) {
    char pages[STATUS_SIZE] = {0};
    int status = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (status < 0)
        return 0;
    bool is_read = read(status, pages, sizeof pages - 1) > 0;
    close(status);
    return is_read
               ? strtoul(pages + (only_resident ? strcspn(pages, " ") : 0), NULL, 10) * (size_t)getpagesize()
               : 0;
}

void system_trim_heap(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

int system_scratch_file(void) {
    return memfd_create("scratch", MFD_CLOEXEC);
}

static const char *descriptor_link(char link[LINK_SIZE], int descriptor) {
    snprintf(link, LINK_SIZE, "/proc/self/fd/%d", descriptor);
    return link;
}

/* Without /proc it could never get a name. */
int system_unnamed_file(const char *folder) {
    char link[LINK_SIZE];
    int descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0 || access(descriptor_link(link, descriptor), F_OK) == 0)
        return descriptor;
    close(descriptor);
    return -1;
}

bool system_name_file(int descriptor, const char *path) {
    char link[LINK_SIZE];
    return linkat(AT_FDCWD, descriptor_link(link, descriptor), AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

const char *system_own_program(void) {
    return "/proc/self/exe";
}

static size_t padded(size_t size) {
    return (size + 3) & ~(size_t)3;
}

static Str find_in_notes(Str notes) {
    ElfW(Nhdr) note;
    while (notes.size >= sizeof note) {
        memcpy(&note, notes.data, sizeof note);
        size_t start = sizeof note + padded(note.n_namesz), end = start + padded(note.n_descsz);
        if (end > notes.size)
            break;
        if (note.n_type == NT_GNU_BUILD_ID)
            return str_slice(notes, start, start + note.n_descsz);
        notes = str_from(notes, end);
    }
    return str_of("");
}

static bool holds_this_code(const struct dl_phdr_info *program) {
    for (size_t i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD &&
            (uintptr_t)holds_this_code - (program->dlpi_addr + segment->p_vaddr) < segment->p_memsz)
            return true;
    }
    return false;
}

/* In another program, it is the library's id that counts. */
static int visit_program(struct dl_phdr_info *program, size_t size, void *result) {
    Str *id = result;
    (void)size;
    if (!holds_this_code(program))
        return 0;
    for (size_t i = 0; i < program->dlpi_phnum && id->size == 0; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers */
        const char *start = (const char *)(program->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_NOTE)
            *id = find_in_notes((Str){start, segment->p_memsz});
    }
    return 1;
}

Str system_build_id(void) {
    Str id = str_of("");
    dl_iterate_phdr(visit_program, &id);
    return id;
}

bool system_library_is_cut_short(Str file) {
    ElfW(Ehdr) header;
    ElfW(Phdr) segment;
    if (file.size < sizeof header || !str_starts(file, ELFMAG))
        return false;
    memcpy(&header, file.data, sizeof header);
    for (size_t i = 0; header.e_phentsize == sizeof segment && i < header.e_phnum; i++) {
        if (header.e_phoff > file.size || (i + 1) * sizeof segment > file.size - header.e_phoff)
            return true;
        memcpy(&segment, file.data + header.e_phoff + i * sizeof segment, sizeof segment);
        if (segment.p_type == PT_LOAD && segment.p_offset + segment.p_filesz > file.size)
            return true;
    }
    return false;
}

void system_die_with_parent(void) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

int system_watch_process(pid_t process) {
    return (int)syscall(SYS_pidfd_open, process, 0);
}

struct SystemTimer {
    timer_t id;
};

SystemTimer *system_timer_start(int signal_number, struct timespec limit) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = signal_number};
    SystemTimer *timer = memory_alloc(sizeof *timer);
    event.sigev_notify_thread_id = gettid();
    if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer->id) != 0) {
        free(timer);
        return NULL;
    }
    timer_settime(timer->id, 0, &(struct itimerspec){.it_value = limit}, NULL);
    return timer;
}

void system_timer_stop(SystemTimer *timer) {
    timer_delete(timer->id);
    free(timer);
}

int system_watcher(void) {
    return inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
}

int system_watch_folder(int watcher, const char *path) {
    return inotify_add_watch(watcher, path,
                             IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB | IN_ONLYDIR |
                                 IN_EXCL_UNLINK);
}

void system_read_changes(int watcher, void (*visit)(void *context, FolderChange change), void *context) {
    alignas(struct inotify_event) char events[EVENTS_SIZE];
    for (ssize_t size; (size = read(watcher, events, sizeof events)) > 0;)
        for (const char *at = events; at < events + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            if (event->len || (event->mask & IN_Q_OVERFLOW))
                visit(context, (FolderChange){event->wd, event->len ? event->name : "",
                                              event->mask & (IN_CLOSE_WRITE | IN_ATTRIB)});
            at += sizeof *event + event->len;
        }
}

#else

size_t system_cores(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (size_t)count : 1;
}

void system_advise_huge(void *block, size_t size) {
    (void)block, (void)size;
}

void *system_map(int descriptor, size_t size) {
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    return bytes == MAP_FAILED ? NULL : bytes;
}

size_t system_memory(bool only_resident) {
    (void)only_resident;
    return 0;
}

void system_trim_heap(void) {
}

int system_scratch_file(void) {
    FILE *file = tmpfile();
    int descriptor = file ? fcntl(fileno(file), F_DUPFD_CLOEXEC, 0) : -1;
    if (file)
        fclose(file);
    return descriptor;
}

int system_unnamed_file(const char *folder) {
    (void)folder;
    return -1;
}

bool system_name_file(int descriptor, const char *path) {
    (void)descriptor, (void)path;
    return false;
}

const char *system_own_program(void) {
    return "assay";
}

/* Nothing would keep the cache of another build apart, so none is kept. */
Str system_build_id(void) {
    return str_of("");
}

bool system_library_is_cut_short(Str file) {
    (void)file;
    return false;
}

void system_die_with_parent(void) {
}

int system_watch_process(pid_t process) {
    (void)process;
    return -1;
}

/* POSIX has no timer that signals one thread, so another thread waits, by the clock on the wall. */
struct SystemTimer {
    pthread_t worker, waiter;
    struct timespec limit;
    int signal_number;
};

static void *wait_and_signal(void *argument) {
    SystemTimer *timer = argument;
    while (nanosleep(&timer->limit, &timer->limit) != 0 && errno == EINTR)
        continue;
    pthread_kill(timer->worker, timer->signal_number);
    return NULL;
}

SystemTimer *system_timer_start(int signal_number, struct timespec limit) {
    SystemTimer *timer = memory_alloc(sizeof *timer);
    *timer = (SystemTimer){.worker = pthread_self(), .limit = limit, .signal_number = signal_number};
    if (pthread_create(&timer->waiter, NULL, wait_and_signal, timer) == 0)
        return timer;
    free(timer);
    return NULL;
}

void system_timer_stop(SystemTimer *timer) {
    pthread_cancel(timer->waiter);
    pthread_join(timer->waiter, NULL);
    free(timer);
}

int system_watcher(void) {
    return -1;
}

int system_watch_folder(int watcher, const char *path) {
    (void)watcher, (void)path;
    errno = EBADF;
    return -1;
}

void system_read_changes(int watcher, void (*visit)(void *context, FolderChange change), void *context) {
    (void)watcher, (void)visit, (void)context;
}

#endif
