/* Brings what other tools wrote into the review of the head. Each does nothing in a run without any. */
#pragma once

#include "engine/pipeline.h"

/* Once the files are measured, and before they are judged. It may fork and use the cache, so no other
 * thread may be running. `head` is followed by the review of each base. */
bool outside_read(Review *head, Pipeline *pipeline, Error *err);
/* Once a change is judged: finds the changed lines, and says which of those findings are old. */
bool outside_follow_change(Review *head, Review *bases, Pipeline *pipeline, Error *err);
/* Turns what the request observed into new findings. */
void outside_add_observed(Review *head, Pipeline *pipeline);
