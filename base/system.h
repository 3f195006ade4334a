/* All that the review asks of Linux. On another POSIX system, each has a plainer way or does without. */
#pragma once

#include <sys/types.h>
#include <time.h>

#include "base/str.h"

/* The number of processors that this process may run on. */
size_t system_cores(void);
/* Hints that the block is worth huge pages. */
void system_advise_huge(void *block, size_t size);
/* Maps a file to be read whole. NULL on failure; else end with munmap. */
void *system_map(int descriptor, size_t size);
/* The bytes of this process's address space, or with `only_resident` of its memory. 0 if it is not known. */
size_t system_memory(bool only_resident);
/* Gives free memory back. */
void system_trim_heap(void);

/* A file that has no name and is closed on exec; -1 with errno set on failure. */
int system_scratch_file(void);
/* One in that folder, open for writing, which system_name_file can give a name later. -1 if there is none. */
int system_unnamed_file(const char *folder);
bool system_name_file(int descriptor, const char *path);

/* A path that runs this program. Static. */
const char *system_own_program(void);
/* Changes with any of this program's code. Empty if there is none. */
Str system_build_id(void);
/* The loader maps a library's segments without looking at its size, and would die of SIGBUS. */
bool system_library_is_cut_short(Str file);

/* In a child: ends it when its parent ends. */
void system_die_with_parent(void);
/* A descriptor that becomes readable when the process ends, or -1. */
int system_watch_process(pid_t process);

typedef struct SystemTimer SystemTimer;

/* Sends the calling thread the signal once it has worked that long. NULL on failure. */
SystemTimer *system_timer_start(int signal_number, struct timespec limit);
void system_timer_stop(SystemTimer *timer);

typedef struct {
    int folder;       /* as system_watch_folder gave it; -1 if changes were lost */
    const char *name; /* in that folder */
    bool is_edit;     /* else it came or went */
} FolderChange;

/* A descriptor that becomes readable when a watched folder changes, or -1. */
int system_watcher(void);
/* A small number for the folder, or -1 with errno set. */
int system_watch_folder(int watcher, const char *path);
/* Visits the changes since the last call, without waiting. */
void system_read_changes(int watcher, void (*visit)(void *context, FolderChange change), void *context);
