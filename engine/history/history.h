/* Reviews past commits straight from Git's objects. */
#pragma once

#include "engine/workspace.h"
#include "model/history.h"
#include "sources/git/commits.h"

enum { HISTORY_POINTS = 100 };

/* With neither, the period is the year up to HEAD, or HISTORY_POINTS commits if that is more. Unless
 * `commits` is given, a longer period is sampled evenly down to HISTORY_POINTS, and its large steps add more.
 */
typedef struct {
    size_t commits;   /* the latest so many, each of them measured; or 0 */
    const char *from; /* a date as the user wrote it, or NULL */
} Period;

/* Fails on a period that makes no sense. */
bool period_limits(CommitLimits *out, Period period, Error *err);

/* The history belongs to `workspace`. Outside Git and before a first commit it is empty, and its note says
 * why. A commit with nothing to review has no point. Fails on a period that makes no sense, and if Git's
 * objects cannot be read. */
bool history_measure(History *out, Workspace *workspace, Period period, Error *err);
