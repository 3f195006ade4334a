#include "base/sqlite.h"

#include <pthread.h>

#include "base/library.h"
#include "base/memory.h"

Sqlite sqlite;

static bool is_loaded;
static Error cause;

static void load(void) {
#define SYMBOL(name) {"sqlite3_" #name, &sqlite.name},
    static const LibrarySymbol symbols[] = {EACH_SQLITE_FUNCTION(SYMBOL)};
    is_loaded = library_load("libsqlite3.so.0", symbols, COUNT(symbols), &cause);
}

bool sqlite_load(Error *err) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return is_loaded ||
           fail(err, "cannot load SQLite: %s. Install it (libsqlite3-0 on Debian).", cause.message);
}
