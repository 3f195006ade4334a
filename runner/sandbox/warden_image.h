/* The ways to get a warden: a copy of this process, or the program file that is embedded in it. */
#pragma once

#include "base/process.h"
#include "runner/warden/wire.h"

bool warden_can_be_copy(void);
/* The quick way, for a native plan, which need not then be sent. Its environment is empty. */
bool warden_start_copy(Process *out, const Plan *plan, Arena *arena, Error *err);
/* Starts the embedded program with an empty environment. */
bool warden_start(Process *out, Arena *arena, Error *err);
/* A copy in the state folder, for a container to mount. */
bool warden_file(const char **out, Arena *arena, Error *err);
