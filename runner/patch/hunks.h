#pragma once

#include "runner/patch/patch.h"

/* `bytes` with the file's hunks applied, in `arena`. A hunk may have moved, but must fit exactly apart from
 * line ends. The error gives only the cause. */
bool hunks_apply(Str *out, Str bytes, const FilePatch *file, Arena *arena, Error *err);
