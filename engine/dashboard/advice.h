/* Hotspots, and what to fix first. */
#pragma once

#include "engine/workspace.h"
#include "model/advice.h"

enum { USUAL_FIXES = 20 };

typedef struct {
    bool reads_commits; /* without it, as outside Git, there are no hotspots */
    size_t most_fixes;  /* in each list; a longer one starts with the USUAL_FIXES */
} AdviceRequest;

/* `review` is one of `workspace`, which the advice belongs to. Fails if Git's objects cannot be read. */
bool advice_draw(Advice *out, const Review *review, Workspace *workspace, AdviceRequest request, Error *err);
