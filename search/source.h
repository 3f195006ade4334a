/* Reads the source of hits from their files. */
#pragma once

#include "engine/workspace.h"
#include "model/hit.h"

/* Start with (SourceReader){.run = run}, and free `arena` at the end. */
typedef struct {
    const Workspace *workspace;
    const char *path; /* of the file that was read last */
    uint64_t content;
    Str text;
    const Facts *secrets;
    Arena arena;
} SourceReader;

/* False if the file no longer has the bytes that were indexed. The text has its secrets blanked, and is valid
 * until the next call. */
bool source_of_hit(Str *out, SourceReader *reader, const Hit *hit);
