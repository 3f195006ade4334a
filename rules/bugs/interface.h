/* What a Python or JavaScript file offers to others, and what it takes from them. */
#pragma once

#include "rules/bugs/inspection.h"

/* Each fills its list in the facts. */
void exports_record(const Inspection *inspection);
void uses_record(const Inspection *inspection);

/* Where a use leads. */
typedef struct {
    const ReviewFile *file;        /* NULL if the use is not of a name in one of the project's files */
    const ExportFacts *definition; /* NULL if that file does not list the name */
} UseTarget;

/* If its import led to the review's file at `index`, which may be NO_INDEX. */
UseTarget use_target_in(const Review *review, uint32_t index, const ReviewFile *user, const UseFacts *use);

static inline UseTarget use_target(const Review *review, const ReviewFile *user, const UseFacts *use) {
    return use_target_in(review, user->links.targets[use->import], user, use);
}

/* Adds a finding at the use, with the definition as the place that explains it. */
Finding *report_use(const Check *check, const UseFacts *use, UseTarget target, const char *message);
