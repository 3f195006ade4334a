/* Judges each past commit against its first parent, as `check --since` would by today's rules. */
#pragma once

#include "engine/history/history.h"
#include "model/replay.h"

/* Without a period it takes the last HISTORY_POINTS commits. No baseline applies, since today's says nothing
 * of the past. The result belongs to `workspace`, and is empty, with a note, if no commit has a parent. Fails
 * outside Git, on a period that makes no sense, and if Git's objects cannot be read. */
bool replay_commits(Replay *out, Workspace *workspace, Period period, Error *err);
