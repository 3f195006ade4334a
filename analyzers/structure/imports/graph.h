/* Resolves each file's imports to the project's own files. */
#pragma once

#include "model/review.h"

/* The files that say where imports lead, such as go.mod and tsconfig.json. */
typedef struct {
    StringList paths;    /* those that name a folder, by import_manifest_name; from the top of the project */
    StringList assembly; /* files that may call the private functions of their folder */
    /* Gives decoded text in `arena`. False if the project has no such file. */
    bool (*read)(Str *out, const void *context, const char *path, Arena *arena);
    const void *context;
} Manifests;

bool import_manifest_name(const char *name);
/* Fills `review->graph` and each file's `links`, in `arena`. */
void import_graph_build(Review *review, const Manifests *manifests, Arena *arena);
