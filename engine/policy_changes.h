#pragma once

#include "engine/pipeline.h"

/* Adds a new-suppression finding for each way in which the change weakens the project's own rules,
 * baseline or choice of files against every base. */
void report_loosening(Review *head, const Review *bases, Pipeline *pipeline);
/* Under --config-from, fails if the change's own rule file or baseline does not load: once merged, it would
 * stop every later run. */
bool refuse_broken_policy(Pipeline *pipeline, Error *err);
