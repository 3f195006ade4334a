/* The server of the Model Context Protocol, on standard input and output. */
#pragma once

#include "engine/workspace.h"

/* Serves the project of the current folder until the client ends. `request.since` is the usual base, and
 * `test_command` may be empty. Fails only if there is no current folder. */
bool mcp_serve(const ReviewRequest *request, StringList test_command, Error *err);
