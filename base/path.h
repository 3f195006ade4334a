/* Paths as text; nothing here touches the disk. "" is the folder that relative paths start from.
 * Results belong to `arena`. */
#pragma once

#include "base/str.h"

/* The last component, as a pointer into `path`. */
const char *path_name(const char *path);
char *path_parent(Arena *arena, const char *path);
/* `name` itself if it is absolute. */
char *path_join(Arena *arena, const char *folder, const char *name);
/* Resolves "." and ".." and drops repeated slashes. */
char *path_normalize(Arena *arena, const char *path);
/* The part of `path` below `folder`: "" if they are equal, NULL if it lies outside. */
const char *path_below(const char *folder, const char *path);
/* The way from `folder` to `path`. Both are absolute and normal. */
char *path_relative(Arena *arena, const char *folder, const char *path);
/* Percent-encoded, for the path of a URI. */
const char *path_as_uri(Arena *arena, const char *path);
