/* Gathers what the dashboard page shows beyond the review. */
#pragma once

#include "engine/run.h"
#include "model/dashboard.h"

typedef struct {
    const History *history; /* NULL for a page without history and hotspots */
    bool no_source;
} DashboardRequest;

/* `review` is one of `run`, which the dashboard belongs to. Fails if Git's objects cannot be read. */
bool dashboard_gather(Dashboard *out, const Review *review, Run *run, DashboardRequest request, Error *err);
