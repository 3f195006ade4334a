/* SQLite, loaded on first use: most commands need none of it, and binding its symbols is slow. */
#pragma once

#include <sqlite3.h>

#include "base/error.h"

/* clang-format off */
#define EACH_SQLITE_FUNCTION(X) \
    X(open_v2) X(close) X(busy_timeout) X(errstr) X(exec) X(get_autocommit) X(last_insert_rowid) \
    X(prepare_v2) X(step) X(reset) X(finalize) X(bind_blob64) X(bind_int64) X(bind_pointer) X(bind_text64) \
    X(column_blob) X(column_bytes) X(column_double) X(column_int) X(column_int64) X(column_text) \
    X(result_error_code) X(value_pointer)
/* clang-format on */

#define DECLARE_SQLITE(name)                                                                                 \
    __typeof__(sqlite3_##name) *name; /* NOLINT(bugprone-macro-parentheses): a declarator */
typedef struct {
    EACH_SQLITE_FUNCTION(DECLARE_SQLITE)
} Sqlite;

/* Usable once sqlite_load has succeeded. */
extern Sqlite sqlite;

/* Any thread may call it, any number of times. The error says what to install. */
bool sqlite_load(Error *err);
