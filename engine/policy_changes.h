#pragma once

#include "engine/run.h"

/* Adds a new-suppression finding for each way in which the change weakens the project's own rules,
 * baseline or choice of files against every base. */
void report_loosening(Review *head, const Review *bases, Run *run);
/* Under --config-from, fails if the change's own rule file or baseline does not load: once merged, it would
 * stop every later run. */
bool refuse_broken_policy(Run *run, Error *err);
