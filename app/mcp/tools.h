/* The tools. tools.json describes them to the client. */
#pragma once

#include "app/rpc/rpc.h"
#include "base/process.h"
#include "engine/workspace.h"

typedef struct {
    ReviewRequest request;
    StringList test_command;
    const char *top;
} ToolSetting;

typedef struct {
    const ToolSetting *setting;
    const Json *arguments; /* checked against the tool's schema; may be NULL */
    Arena *arena;
} ToolCall;

/* A tool answers by itself, or runs one of assay's commands and passes on a part of its JSON. */
typedef struct {
    const char *name;
    /* Writes the members of "structuredContent", and a text for the model. */
    bool (*answer)(JsonWriter *json, Buffer *text, const ToolCall *call, Error *err);
    /* Adds to the command's words, which so far end in "--format json". */
    bool (*add_words)(StringList *words, const ToolCall *call, Error *err);
    const char *members;       /* space-separated: those to pass on; NULL for all */
    bool shows_output_of_code; /* which may have printed a secret */
} Tool;

/* NULL if there is none by that name. */
const Tool *tool_named(const char *name);
bool tool_check(JsonWriter *json, Buffer *text, const ToolCall *call, Error *err);
/* The absolute path of a file or folder that a model has named. Fails unless it is in the project. */
bool tool_resolve(const char **out, const char *path, const ToolCall *call, Error *err);
/* The argument "limit", or the usual one. */
size_t tool_limit(const ToolCall *call);
/* What to say of a command that gave no report, and printed `errors`. */
Str tool_trouble(const Tool *tool, Str errors);
/* Writes the members that the tool passes on from its command's report. */
void tool_write_digest(JsonWriter *json, const Tool *tool, const Json *report);
