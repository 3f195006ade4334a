/* The making of one review. It works on its own copies of the project and the settings, so that the workspace
 * stays as it was opened. */
#pragma once

#include "engine/policy.h"
#include "sources/owners.h"

typedef struct Pipeline {
    Review review; /* first, so that review_free finds the rest */
    Workspace *workspace;
    const ReviewRequest *request; /* valid only while the review is made */
    Project project;
    Settings settings;
    Change change;                       /* no bases unless a change is under review */
    Array(const struct Batch *) batches; /* for a request that is `listed`: the work on each side's files */
    CodeOwners owners;
    Across *across; /* for each side */
    Arena arena;
    Arena *worker_arenas;
    struct Pipeline *next; /* in Workspace.reviews */
} Pipeline;

/* Ends with review_free on its `review`, or with the workspace. */
Pipeline *pipeline_open(Workspace *workspace, const ReviewRequest *request);
/* The snapshot whose attributes and markers say what is generated or vendored, where those of the change must
 * not. NULL if each side's own count. */
const Snapshot *pipeline_trusted_snapshot(const Pipeline *pipeline);

/* The step from a review that was measured across its files to its findings, which belong to `arena`. Several
 * threads may take it at once, each for a review of its own. */
void pipeline_judge(const Across *across, const Pipeline *pipeline, bool is_in_change, Arena *arena);

/* The next step for a change: gives the head's findings their states. There is a base for each of the
 * pipeline's. */
void pipeline_compare(Review *head, Review *bases, Pipeline *pipeline);

static inline PolicyScope pipeline_policy(Pipeline *pipeline) {
    return (PolicyScope){pipeline->request, &pipeline->project, &pipeline->arena};
}
