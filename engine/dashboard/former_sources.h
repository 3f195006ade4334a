/* What the page of a change needs of its base. */
#pragma once

#include "engine/workspace.h"
#include "model/dashboard.h"

/* Lists the deleted files, and gives each shown source that the change touched its former text. `review` must
 * be one that the workspace made of a change. The results belong to `workspace`. */
void former_sources_read(Dashboard *dashboard, const Review *review, Workspace *workspace);
