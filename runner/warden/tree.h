/* Folders that an untrusted program has filled. Nothing here follows a symbolic link or recurses. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

enum { TREE_DEPTH_LIMIT = 256 };

typedef void TreeVisitor(void *context, int folder, const char *name, const struct stat *status);

/* Visits all that is below `path` on the same file system. A folder that its owner cannot enter is opened
 * to them. False if a part could not be reached, or lies deeper than TREE_DEPTH_LIMIT. */
bool tree_walk(const char *path, TreeVisitor *visit, void *context);
/* The bytes of disk that a file takes. Even an empty one takes something. */
double tree_entry_bytes(const struct stat *status);
/* Removes `path` and all below it, at any depth. Returns 0 or an errno value. */
int tree_remove(const char *path);
