/* What `run` and `box` share. */
#pragma once

#include "app/cli/arguments.h"
#include "runner/sandbox/box.h"

/* Changes the limits that the command line gives. */
bool read_limit_flags(Limits *limits, const Arguments *arguments, Error *err);
/* For box_lock. */
void announce_wait(const Box *box);
