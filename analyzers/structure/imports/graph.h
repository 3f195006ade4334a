/* Resolves each file's imports to the project's own files. */
#pragma once

#include "analyzers/structure/manifests.h"
#include "model/earlier.h"

bool import_manifest_name(const char *name);
/* Fills `review->graph` and each file's `links`, in `arena`. */
void import_graph_build(Review *review, const Manifests *manifests, const Earlier *earlier, Arena *arena);
