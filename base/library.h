/* Shared libraries that are loaded on first use, so that a run without them does not pay for them. */
#pragma once

#include "base/error.h"

typedef struct {
    const char *name;
    void *slot; /* the address of the function pointer to fill */
} LibrarySymbol;

/* Loads `file` for the life of the process. The error is the loader's own. */
bool library_load(const char *file, const LibrarySymbol *symbols, size_t count, Error *err);
/* Also binds all that the library itself calls, so that none of its functions enters the dynamic linker. */
bool library_load_bound(const char *file, const LibrarySymbol *symbols, size_t count, Error *err);
