/* Finds the secrets of a file that is shown without being reviewed. */
#pragma once

#include "engine/workspace.h"

/* What model/secrets.h needs to know of the decoded `text`, in `arena`. It is parsed only if a rule for
 * secrets calls for that. Where the search fails, every line counts as a secret. */
const Facts *workspace_find_secrets(const Workspace *workspace, const char *path, Str text, Arena *arena);
