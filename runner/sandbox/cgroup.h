/* Cgroups are made only below one that is delegated: named in ASSAY_CGROUP, marked as delegated, or owned
 * by a user other than root. That root could write somewhere is no reason to. */
#pragma once

#include "runner/warden/wire.h"

/* Makes a cgroup with the limits of each step, and lists its folders in the plan. Where none is delegated,
 * does nothing. Fails if the one that was named cannot be used. */
bool cgroups_create(Plan *plan, Arena *arena, Error *err);
/* Also after a failure. Their processes must have ended. */
void cgroups_remove(Plan *plan);
