/* box.json. */
#pragma once

#include "runner/sandbox/box.h"

bool record_read(Box *box, Arena *arena, Error *err);
/* Replaces the record in `folder` in one step, once the new one is on the disk. */
bool record_write(const Box *box, const char *folder, Arena *arena, Error *err);
