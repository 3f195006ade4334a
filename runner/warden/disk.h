/* What a program has put in the folders that it can write to. */
#pragma once

#include <time.h>

#include "runner/warden/census.h"
#include "runner/warden/wire.h"

/* The bytes in the sandbox's own tmpfs, which are memory too. Each file counts at least a page. */
double disk_volatile_bytes(const Plan *plan);
/* The bytes on the host's disk, with files that are deleted but still open. This visits every file.
 * Infinite if a folder is nested too deeply to be measured. */
double disk_lasting_bytes(const Plan *plan, const Census *census, Arena *arena);
/* Whether a file that was written since `moment` has exactly `size` bytes. */
bool disk_has_file_of(const Plan *plan, double size, struct timespec moment);
