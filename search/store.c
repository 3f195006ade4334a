#include "search/store.h"

#include <unistd.h>

#include "base/path.h"

enum { BUSY_MILLISECONDS = 2500 };

static void check(Store *store, int code) {
    if (store->failure == SQLITE_OK && code != SQLITE_ROW && code != SQLITE_DONE)
        store->failure = code;
}

void store_open(Store *out, const char *path) {
    *out = (Store){0};
    /* With "./", SQLite takes no folder's name for a URI. */
    out->path = path ? path_join(&out->arena, ".", path) : NULL;
    check(out, sqlite3_open_v2(path ? out->path : ":memory:", &out->database,
                               SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, NULL));
    if (out->failure == SQLITE_OK)
        sqlite3_busy_timeout(out->database, BUSY_MILLISECONDS);
    /* No WAL: making and removing its two files would be a large part of a search. */
    store_execute(out, "PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON");
}

static bool is_damaged(const Store *store) {
    return store->failure == SQLITE_CORRUPT || store->failure == SQLITE_NOTADB ||
           store->failure == SQLITE_ERROR || store->failure == SQLITE_CONSTRAINT;
}

void store_close(Store *store) {
    for (size_t i = 0; i < store->prepared.count; i++)
        sqlite3_finalize(store->prepared.items[i].statement);
    sqlite3_close(store->database);
    if (store->path && is_damaged(store)) {
        unlink(arena_printf(&store->arena, "%s-journal", store->path));
        unlink(store->path);
    }
    arena_free(&store->arena);
    *store = (Store){.failure = store->failure};
}

void store_execute(Store *store, const char *statements) {
    if (store->failure == SQLITE_OK)
        check(store, sqlite3_exec(store->database, statements, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(Store *store, const char *sql) {
    sqlite3_stmt *statement = NULL;
    for (size_t i = 0; i < store->prepared.count; i++)
        if (store->prepared.items[i].sql == sql)
            return store->prepared.items[i].statement;
    check(store, sqlite3_prepare_v2(store->database, sql, -1, &statement, NULL));
    array_push(&store->arena, store->prepared, (Prepared){sql, statement});
    return statement;
}

static int bind(sqlite3_stmt *statement, int position, const Value *value) {
    Str bytes = value->bytes;
    if (value->type == SQLITE_INTEGER)
        return sqlite3_bind_int64(statement, position, value->number);
    return value->type == SQLITE_TEXT
               ? sqlite3_bind_text64(statement, position, bytes.data, bytes.size, SQLITE_STATIC, SQLITE_UTF8)
               : sqlite3_bind_blob64(statement, position, bytes.data, bytes.size, SQLITE_STATIC);
}

sqlite3_stmt *store_query(Store *store, const char *sql, const Value *values) {
    sqlite3_stmt *statement = store->failure == SQLITE_OK ? prepare(store, sql) : NULL;
    sqlite3_reset(statement);
    for (int i = 0; statement && values && values[i].type; i++)
        check(store, bind(statement, i + 1, &values[i]));
    return statement;
}

bool store_next(Store *store, sqlite3_stmt *rows) {
    int code = store->failure == SQLITE_OK ? sqlite3_step(rows) : store->failure;
    check(store, code);
    return code == SQLITE_ROW;
}

void store_change(Store *store, const char *sql, const Value *values) {
    store_next(store, store_query(store, sql, values));
}

void store_commit(Store *store) {
    for (size_t i = 0; i < store->prepared.count; i++)
        sqlite3_reset(store->prepared.items[i].statement);
    store_execute(store, "COMMIT");
}

Str column_bytes(sqlite3_stmt *rows, int column) {
    const char *data = sqlite3_column_blob(rows, column);
    return data ? (Str){data, (size_t)sqlite3_column_bytes(rows, column)} : str_of("");
}
