/* Gives files and findings their owners, and narrows a review to one of them. */
#pragma once

#include "engine/pipeline.h"

/* `sides` are the head and then its bases, once they have their files. Fails if the request names an owner
 * that no rule does. */
bool ownership_assign(Review *sides, size_t count, Pipeline *pipeline, Error *err);
/* For the files of past commits, which go by today's CODEOWNERS. */
void ownership_assign_by_disk(Review *review, Pipeline *pipeline);
/* Call it once the findings are complete. */
void ownership_mark_findings(Review *head, Pipeline *pipeline);
