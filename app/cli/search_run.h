/* `assay search --run`. A build without the sandbox refuses. */
#pragma once

#include "app/cli/command.h"
#include "model/hit.h"

/* Evaluates the call in the file of the first hit, and prints the outcome. `top` is the project's. */
ExitCode search_run(const SearchResult *found, const char *top, const Arguments *arguments, Error *err);
