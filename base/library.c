#include "base/library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

bool library_can_load(Error *err) {
    return !IS_SELF_CONTAINED ||
           fail(err, "this self-contained assay loads no libraries. Build assay from source for that");
}

static bool bind_symbols(const char *file, const LibrarySymbol *symbols, size_t count, Error *err) {
    if (!library_can_load(err))
        return false;
    void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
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
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    void *last = NULL;
    pthread_mutex_lock(&lock);
    memcpy(&last, symbols[count - 1].slot, sizeof last);
    bool ok = last || bind_symbols(file, symbols, count, err);
    pthread_mutex_unlock(&lock);
    return ok;
}
