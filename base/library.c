#include "base/library.h"

#include <dlfcn.h>
#include <string.h>

static bool load(const char *file, int binding, const LibrarySymbol *symbols, size_t count, Error *err) {
    void *library = dlopen(file, binding | RTLD_LOCAL);
    if (!library)
        return fail(err, "%s", dlerror());
    for (size_t i = 0; i < count; i++) {
        void *address = dlsym(library, symbols[i].name);
        if (!address)
            return fail(err, "%s has no function %s", file, symbols[i].name);
        memcpy(symbols[i].slot, &address, sizeof address);
    }
    return true;
}

bool library_load(const char *file, const LibrarySymbol *symbols, size_t count, Error *err) {
    return load(file, RTLD_LAZY, symbols, count, err);
}

bool library_load_bound(const char *file, const LibrarySymbol *symbols, size_t count, Error *err) {
    return load(file, RTLD_NOW, symbols, count, err);
}
