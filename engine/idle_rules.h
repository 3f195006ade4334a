/* Rules that someone wrote, and that would silently have no effect. */
#pragma once

#include "engine/pipeline.h"

/* Fails if `snapshot` has a rule file in a subfolder, or under a name close to the usual one, that `settings`
 * do not use. The error says how to use it. */
bool stray_rule_files_refuse(Pipeline *pipeline, const Settings *settings, const Snapshot *snapshot,
                             Error *err);
/* Adds a notice for each layer, and each override that tightens a rule, whose paths match no file. */
void notice_idle_patterns(Review *review, Arena *arena);
