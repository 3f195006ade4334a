/* Which modules and exports of JavaScript and TypeScript an entry point reaches. */
#pragma once

#include "analyzers/structure/manifests.h"
#include "model/review.h"

/* Sets each file's `reach`, in `arena`, once the import graph is there. Where the entry points are not sure,
 * all counts as used. */
void reach_find(Review *review, const Manifests *manifests, Arena *arena);
/* Whether a file of that name may load a module, although it is none. */
bool reach_may_name_modules(const char *path);
