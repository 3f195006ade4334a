/* What the native back end needs of this machine, and what it shows of it. */
#pragma once

#include "runner/job/job.h"

bool host_has_recent_kernel(Error *err);
/* Adds the folders that programs are installed in, and the few files of /etc that they need. */
void host_add_system_mounts(MountList *mounts, bool has_network, Arena *arena);
/* Whether `path` lies in one of those folders. */
bool host_is_system_path(const char *path);
/* What to change so that user namespaces work, as a sentence. */
const char *host_namespace_advice(void);
