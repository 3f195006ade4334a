/* What the runner keeps on the host, and how it tells what a killed run left behind. */
#pragma once

#include "base/error.h"

/* The folder `name` of assay's state, which only this user can enter. It is made if it is missing. */
bool state_folder(const char **out, const char *name, Arena *arena, Error *err);
/* TMPDIR, or /tmp. */
const char *temporary_folder(void);
/* A name that no other run has, which holds the id of this process. */
const char *unique_name(Arena *arena);
/* Calls `discard` on each entry of `folder` that has the unique name of a process that is gone. */
void sweep_leftovers(const char *folder, void (*discard)(const char *path, Arena *arena), Arena *arena);
