/* What `assay replay` prints. Write errors show in ferror(stream). */
#pragma once

#include "model/replay.h"
#include "report/report.h"

void report_replay_text(FILE *stream, const Replay *replay, const ReportOptions *options);
void report_replay_json(FILE *stream, const Replay *replay);
/* "Of the last 100 commits, these rules would have blocked 2 and warned on 9." It belongs to `arena`. */
const char *replay_sentence(const Replay *replay, Arena *arena);
