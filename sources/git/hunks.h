#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* Fails without libgit2. */
bool hunks_can_write(Error *err);
/* Adds the hunks of a unified diff between two texts. It needs no repository. */
bool hunks_write(Buffer *diff, Str before, Str after, Error *err);
