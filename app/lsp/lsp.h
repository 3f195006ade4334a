/* The language server, to LSP 3.17, on standard input and output. */
#pragma once

#include "engine/workspace.h"

/* Returns when the client ends; true if it asked to shut down first. Each project is reviewed by `request`.
 */
bool lsp_serve(const ReviewRequest *request);
