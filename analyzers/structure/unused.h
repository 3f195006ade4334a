#pragma once

#include "analyzers/structure/manifests.h"
#include "model/review.h"

/* Sets each file's `is_unused`, in `arena`, once the import graph is there. Without `sees_all_files`,
 * only what no unread file could reach is unused. */
void unused_functions_find(Review *review, const Manifests *manifests, bool sees_all_files, Arena *arena);
