#pragma once

#include "runner/patch/version.h"

/* Makes the files in `top` what the edits say, all of them or none. Permissions and owners are kept. Fails
 * if a file is no longer what an edit started from. */
bool edits_write(EditList edits, const char *top, Arena *arena, Error *err);
