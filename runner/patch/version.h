/* Reads versions of files from the disk, and works on lists of edits. */
#pragma once

#include "base/error.h"
#include "model/edit.h"

enum { CHANGED_FILE_LIMIT_MB = 256 };

/* Reads into `arena`, without following a link at `path` itself. A folder is absent. Fails if it cannot be
 * read, is too large or is a special file. */
bool version_read(Version *out, const char *top, const char *path, Arena *arena, Error *err);
/* NULL if no edit has that path. */
FileEdit *edits_find(EditList edits, const char *path);
/* A list of its own, in `arena`, that shares the bytes. */
EditList edits_copy(EditList edits, Arena *arena);
/* The files below `folder`, as edits of those at the same places below `top`. Fails if there is none, or one
 * cannot be read. */
bool edits_from_folder(EditList *out, const char *folder, const char *top, Arena *arena, Error *err);
