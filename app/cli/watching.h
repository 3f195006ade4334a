#pragma once

#include "app/cli/command.h"
#include "app/cli/request.h"

typedef ExitCode Reviewer(Workspace *workspace, const Arguments *arguments, Error *err);

/* Calls `review` now and after each change on disk, and prints its errors. Returns only if the project cannot
 * be watched. */
void review_on_each_change(const Arguments *arguments, Reviewer *review, Error *err);
