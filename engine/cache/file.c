#include "engine/cache/file.h"

#include <sqlite3.h>
#include <time.h>
#include <unistd.h>

#include "base/array.h"
#include "base/buffer.h"
#include "base/file.h"
#include "base/path.h"

enum { BUSY_MILLISECONDS = 250 };

struct CacheFile {
    const char *path;
    sqlite3 *database;
    sqlite3_stmt *select; /* NULL if it could not be opened */
    bool is_writable, is_damaged, began_empty;
    Arena *arena;
};

static bool succeeds(CacheFile *file, int code) {
    file->is_damaged |= code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR;
    return code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE;
}

static bool execute(CacheFile *file, const char *statements) {
    return succeeds(file, sqlite3_exec(file->database, statements, NULL, NULL, NULL));
}

static bool prepare(sqlite3_stmt **out, CacheFile *file, const char *statement) {
    return succeeds(file, sqlite3_prepare_v2(file->database, statement, -1, out, NULL));
}

static bool is_empty(CacheFile *file) {
    sqlite3_stmt *any = NULL;
    bool has_none = file->select && prepare(&any, file, "SELECT 1 FROM entries LIMIT 1") &&
                    sqlite3_step(any) == SQLITE_DONE;
    sqlite3_finalize(any);
    return has_none;
}

/* As `immutable`, it needs no lock, and so can lie in a folder that cannot be written. */
static const char *uri_of(const CacheFile *file) {
    Buffer uri = {.arena = file->arena};
    buffer_add(&uri, str_of("file:"));
    for (const char *at = file->path; *at; at++)
        buffer_printf(&uri, "%%%02X", (unsigned char)*at);
    buffer_add(&uri, str_of(file->is_writable ? "" : "?immutable=1"));
    return buffer_str(&uri).data;
}

CacheFile *cache_file_open(const char *folder, bool is_writable, Arena *arena) {
    /* Nothing waits for the disk: what a power cut tears, the checksums catch. */
    static const char *const set_up =
        "PRAGMA page_size = 16384; PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL;"
        "CREATE TABLE IF NOT EXISTS entries (key INTEGER PRIMARY KEY, stored INTEGER, checksum INTEGER, data BLOB)";
    CacheFile *file = arena_new(arena, CacheFile, 1);
    *file = (CacheFile){path_join(arena, folder, "cache.sqlite"), .is_writable = is_writable, .arena = arena};
    int flags = SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX |
                (is_writable ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY);
    if ((is_writable && file_make_private(path_join(arena, folder, "cache.sqlite"), arena) != 0) ||
        !succeeds(file, sqlite3_open_v2(uri_of(file), &file->database, flags, NULL)))
        return file;
    sqlite3_busy_timeout(file->database, BUSY_MILLISECONDS);
    if (execute(file, "PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON") &&
        (!is_writable || execute(file, set_up)) && execute(file, "PRAGMA cache_size = 64; BEGIN"))
        prepare(&file->select, file, "SELECT checksum, data FROM entries WHERE key = ?");
    file->began_empty = is_empty(file);
    return file;
}

bool cache_file_began_empty(const CacheFile *file) {
    return file->began_empty;
}

bool cache_file_find(CacheRow *row, CacheFile *file, Arena *arena) {
    if (!file->select || file->is_damaged)
        return false;
    sqlite3_bind_int64(file->select, 1, (sqlite3_int64)row->key);
    int code = sqlite3_step(file->select);
    const void *data =
        succeeds(file, code) && code == SQLITE_ROW ? sqlite3_column_blob(file->select, 1) : NULL;
    if (data) {
        row->checksum = (uint64_t)sqlite3_column_int64(file->select, 0);
        row->bytes.size = (size_t)sqlite3_column_bytes(file->select, 1);
        row->bytes.data = arena_copy(arena, data, row->bytes.size);
    }
    sqlite3_reset(file->select);
    return data != NULL;
}

static bool insert_rows(CacheFile *file, CacheRowList rows) {
    sqlite3_stmt *insert = NULL;
    bool ok = prepare(&insert, file, "INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)");
    for (const CacheRow *row = rows.items; ok && row < rows.items + rows.count; row++) {
        sqlite3_bind_int64(insert, 1, (sqlite3_int64)row->key);
        sqlite3_bind_int64(insert, 2, time(NULL));
        sqlite3_bind_int64(insert, 3, (sqlite3_int64)row->checksum);
        sqlite3_bind_blob64(insert, 4, row->bytes.data, row->bytes.size, SQLITE_STATIC);
        ok = succeeds(file, sqlite3_step(insert));
        sqlite3_reset(insert);
    }
    sqlite3_finalize(insert);
    return ok;
}

static size_t used_size(CacheFile *file) {
    sqlite3_stmt *query = NULL;
    size_t size = 0;
    if (prepare(
            &query, file,
            "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size") &&
        sqlite3_step(query) == SQLITE_ROW)
        size = (size_t)sqlite3_column_int64(query, 0);
    sqlite3_finalize(query);
    return size;
}

/* Makes a quarter of the limit free, oldest first. */
static void evict(CacheFile *file, size_t limit, const Map *spared) {
    sqlite3_stmt *oldest = NULL, *remove = NULL;
    size_t size = used_size(file);
    if (size > limit && prepare(&oldest, file, "SELECT key, length(data) FROM entries ORDER BY stored") &&
        prepare(&remove, file, "DELETE FROM entries WHERE key = ?")) {
        while (size > limit / 4 * 3 && sqlite3_step(oldest) == SQLITE_ROW) {
            if (map_get(spared, (uint64_t)sqlite3_column_int64(oldest, 0)))
                continue;
            sqlite3_bind_int64(remove, 1, sqlite3_column_int64(oldest, 0));
            succeeds(file, sqlite3_step(remove));
            sqlite3_reset(remove);
            size -= min_size(size, (size_t)sqlite3_column_int64(oldest, 1));
        }
    }
    sqlite3_finalize(oldest);
    sqlite3_finalize(remove);
}

bool cache_file_store(CacheFile *file, CacheRowList rows, size_t limit, const Map *spared) {
    /* A failure may have ended the reading transaction already. */
    if (!file->select || file->is_damaged ||
        (!sqlite3_get_autocommit(file->database) && !execute(file, "COMMIT")) ||
        !execute(file, "BEGIN IMMEDIATE") || !insert_rows(file, rows))
        return false;
    evict(file, limit, spared);
    return execute(file, "COMMIT");
}

void cache_file_close(CacheFile *file) {
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    if (!file->database)
        return;
    sqlite3_finalize(file->select);
    sqlite3_close(file->database);
    /* The next run starts afresh. */
    for (size_t i = 0; file->is_damaged && file->is_writable && i < COUNT(suffixes); i++)
        unlink(arena_printf(file->arena, "%s%s", file->path, suffixes[i]));
}
