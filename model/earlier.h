/* How a review relates to an earlier one with the same rules. What is worked out across files is then updated
 * for the files that differ, and taken over for the rest. */
#pragma once

#include "model/review.h"

typedef struct {
    const Review *review; /* NULL if there is none. It must outlive the later one. */
    uint32_t *sources;    /* for each file: its index in the earlier review, or NO_INDEX if it differs */
    bool has_same_paths;  /* of files reviewed and left out, so an index means the same in both */
} Earlier;

/* `earlier` may be NULL. The result belongs to `arena`. */
Earlier earlier_match(const Review *review, const Review *earlier, Arena *arena);
