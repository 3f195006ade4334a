/* Ranks by the nearness of embeddings, which are kept by content and model. */
#pragma once

#include "engine/workspace.h"
#include "model/hit.h"
#include "search/embedder.h"

/* How far down each ranking counts. */
enum { FUSION_DEPTH = 100 };

typedef struct {
    const Embedder *embedder;
    Str query;
    HitList symbols; /* to choose from; they are reordered */
} MeaningRequest;

/* Merges the ranking by meaning into `*hits`, by reciprocal rank fusion; an exact name stays first. On
 * failure `*hits` is left as it was, and the embeddings that did arrive are kept for the next time. */
bool hits_fuse_with_meaning(HitList *hits, MeaningRequest request, Workspace *workspace, Arena *arena,
                            Error *err);
