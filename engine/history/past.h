/* Reviews many commits at once. Each distinct file is listed, measured and given its rules once; then
 * the commits are judged side by side, by the same code as any review. */
#pragma once

#include "engine/workspace.h"

/* Called on any thread, for each commit. The review ends with the call; `arena` lasts as long as the run. */
typedef void PastVisitor(void *context, size_t index, const Review *review, Arena *arena);

/* `commits` are Git's ids, best in their order. Fails if an object is missing or damaged. */
bool past_review(Workspace *workspace, StringList commits, PastVisitor *visit, void *context, Error *err);
