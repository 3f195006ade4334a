/* Finds a program of the host, and what the sandbox must show for it to work. Nothing is run: version
 * managers read settings from the current folder, which may not be trusted. */
#pragma once

#include "runner/job/job.h"

typedef struct {
    const char *path;          /* behind any shim */
    const char *search_folder; /* to put first in PATH; NULL if the system's folders have it */
    MountList mounts;          /* none for a program of the system */
} Tool;

/* `name` is absolute, or is looked up in PATH and then in the system's folders. False if it is not found. */
bool tool_find(Tool *out, const char *name, Arena *arena);
/* The first program of that name in PATH, or NULL. */
const char *program_in_path(const char *name, Arena *arena);
/* What `go env` says of the variable, in `arena`. Empty without Go. */
const char *go_folder(const char *variable, Arena *arena);
