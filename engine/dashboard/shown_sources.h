/* The text of a review's files, as the dashboard shows it. */
#pragma once

#include "engine/workspace.h"
#include "model/dashboard.h"

/* One for each file of `review`, which is of `workspace`, as the result is. A file that cannot be read or is
 * past a limit has an `absence`. */
ShownSource *shown_sources_read(const Review *review, Workspace *workspace);
/* In bytes. It is higher for a notebook, of which only the code is shown. */
size_t shown_size_limit(const char *path);
