/* The files that go into the sandbox and come out of it. An earlier program may have left anything in
 * their place, so no link is followed. */
#pragma once

#include "runner/warden/link.h"

void files_deliver(const Plan *plan, Arena *arena);
/* A file counts as absent unless it is regular, below the starting folder, and within the output limit. */
void files_collect(const Plan *plan, Link *link);
