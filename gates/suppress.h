/* Applies the `assay-ignore` comments. */
#pragma once

#include "model/review.h"

typedef struct {
    bool sees_all_files; /* else a suppression of a rule that looks across files is never called unused */
    bool lists_as_new;   /* add a new-suppression finding for each, to be compared with the base's */
} SuppressOptions;

/* Marks the findings that are covered, fills `review->suppressions`, and adds the findings about
 * the suppressions themselves, in `arena`. */
void suppress_findings(Review *review, SuppressOptions options, Arena *arena);
/* Applies the same comments to the findings from `first` on, which were added since. */
void suppress_later_findings(Review *review, size_t first, Arena *arena);
