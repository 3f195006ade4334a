/* Gathers what the dashboard page shows beyond the review. */
#pragma once

#include "engine/workspace.h"
#include "model/dashboard.h"

typedef struct {
    const History *history; /* NULL for a page without history and hotspots */
    bool no_source;
} DashboardRequest;

/* `review` is one of `workspace`, which the dashboard belongs to. Fails if Git's objects cannot be read. */
bool dashboard_gather(Dashboard *out, const Review *review, Workspace *workspace, DashboardRequest request,
                      Error *err);
