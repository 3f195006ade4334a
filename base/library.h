/* Large shared libraries are loaded on first use, so that a run without them does not pay for them. */
#pragma once

#include "base/error.h"
#include "base/memory.h"

typedef struct {
    const char *name;
    void *slot; /* the address of the function pointer to fill */
} LibrarySymbol;

/* Fails in the self-contained program, which has no loader. */
bool library_can_load(Error *err);
/* Loads `file` for the life of the process, unless that was done. Thread-safe. The error is the loader's. */
bool library_load(const char *file, const LibrarySymbol *symbols, size_t count, Error *err);

/* Defines `table`, which has a member for each function in the list EACH(X), and `bool table_load(file,
 * err)`, which fills it. Define LIBRARY_NAME(name) first, to give each function's full name. */
#define LIBRARY(table, EACH)                                                                                 \
    static struct { EACH(LIBRARY_MEMBER) }(table);                                                           \
    static bool table##_load(const char *file, Error *err) {                                                 \
        __typeof__(table) *members = &(table);                                                               \
        const LibrarySymbol symbols[] = {EACH(LIBRARY_SYMBOL)};                                              \
        return library_load(file, symbols, COUNT(symbols), err);                                             \
    }

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator */
#define LIBRARY_MEMBER(name) __typeof__(LIBRARY_NAME(name)) *name;
#define LIBRARY_SYMBOL(name) {LIBRARY_QUOTE(LIBRARY_NAME(name)), &members->name},
#define LIBRARY_QUOTE(name) LIBRARY_QUOTE_EXPANDED(name)
#define LIBRARY_QUOTE_EXPANDED(name) #name
