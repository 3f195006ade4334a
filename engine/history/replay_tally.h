/* What a replay keeps of each review, and its totals. */
#pragma once

#include "model/replay.h"

/* Fills all but `out->commit`. What it keeps belongs to `arena`, and does not refer to the review. */
void replay_record(ReplayedCommit *out, const Review *review, Arena *arena);
/* Fills the totals from the commits. */
void replay_sum_up(Replay *replay, Arena *arena);
