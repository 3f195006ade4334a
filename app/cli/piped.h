#pragma once

#include "app/cli/request.h"

/* Like cli_workspace_open, for a review of standard input as the file `path` of its project. The file need
 * not exist. */
bool piped_workspace_open(CliWorkspace *out, const Arguments *arguments, const char *path, Error *err);
