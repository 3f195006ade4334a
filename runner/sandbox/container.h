/* The container back end. The engine builds the walls, and the warden is the container's first process. */
#pragma once

#include "base/process.h"
#include "runner/warden/wire.h"

typedef struct {
    const char *marker; /* a file with the container's name, so that a later run can remove a leftover */
} Container;

/* The program that ASSAY_CONTAINER_ENGINE names, else podman, else docker. Fails if there is none. */
bool container_engine(const char **out, Arena *arena, Error *err);
/* No image is ever pulled. */
bool container_start(Container *out, Process *process, const Plan *plan, const char *image, Arena *arena,
                     Error *err);
/* Once the engine's process has ended. `is_gone` if that has removed the container itself. */
void container_end(const Container *container, bool is_gone, Arena *arena);
