/* Files as they are on each side of a change, held in memory. */
#pragma once

#include "base/array.h"
#include "base/str.h"

enum { MODE_ABSENT = 0, MODE_PLAIN = 0100644, MODE_EXECUTABLE = 0100755, MODE_LINK = 0120000 };

typedef struct {
    uint32_t mode; /* as in Git */
    Str bytes;     /* of a link, its target */
} Version;

typedef struct {
    const char *path; /* from the top of the project */
    Version before, after;
} FileEdit;

typedef Array(FileEdit) EditList;

static inline bool version_equal(Version a, Version b) {
    return a.mode == b.mode && str_equal(a.bytes, b.bytes);
}

static inline bool version_is_file(Version version) {
    return version.mode == MODE_PLAIN || version.mode == MODE_EXECUTABLE;
}
