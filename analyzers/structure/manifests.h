#pragma once

#include "base/array.h"
#include "base/str.h"

/* The files that say where imports lead, such as go.mod and tsconfig.json. */
typedef struct {
    StringList paths;    /* those that name a folder, by import_manifest_name; from the top of the project */
    StringList assembly; /* files that may call the private functions of their folder */
    StringList asides;   /* by reach_may_name_modules */
    /* Gives decoded text in `arena`. False if the project has no such file. */
    bool (*read)(Str *out, void *context, const char *path, Arena *arena);
    void *context;
    bool are_as_before; /* all that were read for the earlier review */
} Manifests;
