/* A disposable SQLite database. Its first failure sticks, and all that follows does nothing, so callers
 * check once at the end. One thread uses it at a time. */
#pragma once

#include <sqlite3.h>

#include "base/array.h"
#include "base/error.h"
#include "base/str.h"

typedef struct {
    const char *sql;
    sqlite3_stmt *statement;
} Prepared;

typedef struct {
    const char *path; /* NULL in memory */
    sqlite3 *database;
    int failure; /* SQLITE_OK while all is well */
    Array(Prepared) prepared;
    Arena arena;
} Store;

typedef struct {
    int type; /* SQLITE_INTEGER, SQLITE_TEXT or SQLITE_BLOB; 0 ends a list */
    int64_t number;
    Str bytes; /* NULL data is SQL's NULL */
} Value;

#define NUMBER(value)                                                                                        \
    { SQLITE_INTEGER, (int64_t)(value) }
#define TEXT(value)                                                                                          \
    { SQLITE_TEXT, 0, value }
#define BLOB(data, size)                                                                                     \
    {                                                                                                        \
        SQLITE_BLOB, 0, {                                                                                    \
            (const char *)(data), size                                                                       \
        }                                                                                                    \
    }
#define VALUES(...) ((const Value[]){__VA_ARGS__, {0}})

/* A NULL `path` keeps it in memory. End with store_close, whether it could be opened or not. */
void store_open(Store *out, const char *path);
/* What is not committed is dropped. A damaged file is deleted. */
void store_close(Store *store);
/* Statements without parameters. */
void store_execute(Store *store, const char *statements);
/* `sql` is a constant. `values` may be NULL, and their bytes must last until the rows are read. The
 * statement is the store's, and the next query with the same `sql` restarts it. */
sqlite3_stmt *store_query(Store *store, const char *sql, const Value *values);
/* Whether there is another row. */
bool store_next(Store *store, sqlite3_stmt *rows);
void store_change(Store *store, const char *sql, const Value *values);
/* Commits, after ending the queries whose rows were not all read. */
void store_commit(Store *store);
/* Valid until the next row. */
Str column_bytes(sqlite3_stmt *rows, int column);
