/* The options that every reviewing command shares, and its progress display. */
#pragma once

#include "app/cli/arguments.h"
#include "engine/history/history.h"

#define RULE_FLAGS (FLAG(CONFIG) | FLAG(SET) | FLAG(PLUGIN))
#define REVIEW_FLAGS (RULE_FLAGS | FLAG(NO_EXCLUDE) | FLAG(JOBS) | FLAG(NO_CACHE) | FLAG(CACHE_DIR))
#define PERIOD_FLAGS (FLAG(COMMITS) | FLAG(FROM))
#define FINDING_INPUT_FLAGS (FLAG(IMPORT) | FLAG(COMPILE_COMMANDS))
#define INPUT_FLAGS (FINDING_INPUT_FLAGS | FLAG(COVERAGE) | FLAG(COVERAGE_OPTIONAL) | FLAG(PLUGINS_OPTIONAL))

typedef struct {
    bool is_verbose, is_interactive, has_line;
    double next_update;
} Progress;

/* A run with all that it points to. It must not be moved. */
typedef struct {
    Progress progress;
    ReviewRequest request;
    Workspace workspace;
} CliWorkspace;

/* Without paths or an observer. */
bool review_request_read(ReviewRequest *out, const Arguments *arguments, Error *err);
/* Call workspace_close on `out->workspace` whether this succeeds or not. */
bool cli_workspace_open(CliWorkspace *out, const Arguments *arguments, StringList paths, Error *err);
/* Only its first half, for a command that adjusts the request before workspace_open. */
bool cli_request_read(CliWorkspace *out, const Arguments *arguments, StringList paths, Error *err);
bool argument_period(Period *out, const Arguments *arguments, Error *err);
/* Takes a place as a report prints it, "path:line" or "path:line:column:", apart, and leaves its path in
 * `*place`. False, with both left alone, if it has no line. */
bool argument_place(const char **place, uint32_t *line, Arena *arena);
