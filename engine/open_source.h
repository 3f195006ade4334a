/* One file from the disk, for the commands that show its inside. */
#pragma once

#include "rules/custom/matchers.h"

typedef struct {
    const char *path;
    Tree *tree;
    Arena parser_heap;
    Arena *arena;
} OpenSource;

/* `*out` must not be moved. All that it gives belongs to `arena`. Call source_close whether this succeeds or
 * not. */
bool source_open(OpenSource *out, const char *path, Arena *arena, Error *err);
/* Likewise, for a file whose bytes are at hand. */
bool source_open_bytes(OpenSource *out, const char *path, Str bytes, Arena *arena, Error *err);
void source_close(OpenSource *source);
/* Its facts, with only the matches of the rules for secrets: what model/secrets.h needs. */
bool source_find_secrets(const Facts **out, OpenSource *source, const Matchers *matchers, Error *err);
