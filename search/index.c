#include "search/index.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/date.h"
#include "base/path.h"
#include "base/system.h"
#include "search/refresh.h"
#include "search/watchlist.h"
#include "search/words.h"

enum { UNUSED_DAYS = 30 };

#define INDEX_PREFIX "search-"

static const char schema[] =
    "DROP TABLE IF EXISTS state; DROP TABLE IF EXISTS files; DROP TABLE IF EXISTS symbols;"
    "DROP TABLE IF EXISTS words;"
    "CREATE TABLE state (rules INTEGER, symbols INTEGER, name REAL, doc REAL, body REAL, watchlist BLOB);"
    "CREATE TABLE files (id INTEGER PRIMARY KEY, path TEXT, stamp INTEGER, content INTEGER, recipe INTEGER,"
    "                    language TEXT, problem TEXT);"
    "CREATE INDEX files_with_problems ON files (path) WHERE problem NOTNULL;"
    "CREATE TABLE symbols (id INTEGER PRIMARY KEY, file INTEGER, key INTEGER, name TEXT,"
    "                      qualified_name TEXT, facts BLOB);"
    "CREATE INDEX symbols_by_file ON symbols (file); CREATE INDEX symbols_by_key ON symbols (key);"
    "CREATE VIRTUAL TABLE words USING fts5(name, place, doc, body, columnsize = 0,"
    "                                      tokenize = 'porter unicode61 remove_diacritics 2');"
    "INSERT INTO words (words, rank) VALUES ('hashsize', 16777216);"
    "INSERT INTO state VALUES (0, 0, 0, 0, 0, '')";

/* The sums undo symbol_id. */
static const char save_state[] =
    "UPDATE state SET rules = ?, watchlist = ?, (symbols, name, doc, body) = (SELECT count(*), "
    "avg(id >> 11 & 7), avg(nullif((id >> 6 & 31) * (id >> 6 & 31), 0)), avg((id & 63) * (id & 63)) "
    "FROM symbols)";

static int64_t rough_length(const Buffer *words, size_t most) {
    return (int64_t)min_size((size_t)lround(sqrt((double)words_count((Str){words->data, words->size}))),
                             most);
}

int64_t symbol_id(int64_t serial, const Symbol *symbol) {
    const Buffer *name = &symbol->fields[FIELD_NAME];
    return serial << OUTLOOK_BITS | symbol->facts.is_class << 15 | symbol->facts.is_test << 14 |
           (int64_t)min_size(words_count((Str){name->data, name->size}), 7) << 11 |
           rough_length(&symbol->fields[FIELD_DOC], 31) << 6 | rough_length(&symbol->fields[FIELD_BODY], 63);
}

const char *index_file(Workspace *workspace, const char *name) {
    const char *folder = workspace_cache_folder(workspace),
               *path = folder ? path_join(&workspace->arena, folder, name) : NULL;
    return path && file_make_private(path, &workspace->arena) == 0 ? path : NULL;
}

/* Projects outside Git share a folder, where the indexes of those that are gone would pile up. */
static void drop_unused_indexes(const char *folder) {
    DIR *listing = opendir(folder);
    struct stat status;
    for (const struct dirent *item; listing && (item = readdir(listing));)
        if (str_starts(str_of(item->d_name), INDEX_PREFIX) && str_ends(str_of(item->d_name), ".sqlite") &&
            fstatat(dirfd(listing), item->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            max_size(status.st_atime, status.st_mtime) + UNUSED_DAYS * DAY_SECONDS < (size_t)time(NULL))
            unlinkat(dirfd(listing), item->d_name, 0);
    if (listing)
        closedir(listing);
}

static uint64_t hash_texts(uint64_t hash, StringList texts) {
    for (size_t i = 0; i < texts.count; i++)
        hash = hash_mix(hash, hash_str(str_of(texts.items[i])));
    return hash_mix(hash, texts.count);
}

/* Of all in the rule file and the environment that decides which files are searched, and as what,
 * and which of their lines are secret. */
static int64_t hash_rules(const Workspace *workspace) {
    static const char *const variables[] = {"HOME", "XDG_CONFIG_HOME", "GIT_INDEX_FILE", "GIT_DIR"};
    const PathRuleList *lists[] = {&workspace->settings.exclude, &workspace->settings.include,
                                   &workspace->settings.tests};
    uint64_t hash = hash_mix(workspace->request->no_exclude, workspace->project.repository != NULL);
    hash = hash_mix(hash, matchers_secrets_key(workspace->matchers));
    for (size_t i = 0; i < COUNT(variables); i++) {
        const char *value = getenv(variables[i]);
        hash = hash_mix(hash, value ? hash_str(str_of(value)) : 0);
    }
    for (size_t i = 0; i < COUNT(lists); i++) {
        for (size_t k = 0; k < lists[i]->count; k++) {
            const PathRule *rule = &lists[i]->items[k];
            hash = hash_texts(hash, rule->paths.texts);
            for (const Selector *selector = rule->selector; selector; selector = selector->outer)
                hash = hash_texts(hash_texts(hash, selector->paths.texts), selector->languages);
        }
        hash = hash_mix(hash, i);
    }
    return (int64_t)hash;
}

/* Another build may measure differently, or have other tables. */
static int build_number(void) {
    return (int)(hash_str(system_build_id()) >> 34) + 1;
}

static bool is_of_this_build(Store *store) {
    sqlite3_stmt *row = store_query(store, "PRAGMA user_version", NULL);
    bool is_ours = store_next(store, row) && sqlite3_column_int(row, 0) == build_number();
    sqlite3_reset(row);
    return is_ours;
}

static sqlite3_stmt *load_state(Index *index) {
    sqlite3_stmt *row = store_query(&index->store, "SELECT * FROM state", NULL);
    if (!store_next(&index->store, row))
        return NULL;
    index->symbols = sqlite3_column_double(row, 1);
    index->average_name = fmax(sqlite3_column_double(row, 2), 1);
    index->average_doc = fmax(sqlite3_column_double(row, 3), 1);
    index->average_body = fmax(sqlite3_column_double(row, 4), 1);
    return row;
}

static bool is_current(Index *index) {
    sqlite3_stmt *row = is_of_this_build(&index->store) ? load_state(index) : NULL;
    return row && sqlite3_column_int64(row, 0) == hash_rules(index->workspace) &&
           watchlist_is_current(column_bytes(row, 5), index->workspace->project.top,
                                index->workspace->worker_count);
}

static bool update(Index *index, bool trusts_stamps, Error *err) {
    Store *store = &index->store;
    Arena *arena = &index->workspace->arena;
    Str watchlist = {"", 0};
    store_commit(store);
    store_execute(store, "PRAGMA synchronous = OFF; BEGIN IMMEDIATE");
    if (!is_of_this_build(store)) {
        store_execute(store, schema);
        store_execute(store, arena_printf(arena, "PRAGMA user_version = %d", build_number()));
        if (store->path)
            drop_unused_indexes(path_parent(arena, store->path));
    }
    if (store->failure == SQLITE_OK && !index_refresh(&watchlist, index, trusts_stamps, err))
        return false;
    store_change(store, save_state,
                 VALUES(NUMBER(hash_rules(index->workspace)), BLOB(watchlist.data, watchlist.size)));
    store_commit(store);
    store_execute(store, "BEGIN");
    load_state(index);
    return true;
}

bool index_open(Index *out, Workspace *workspace, IndexTrust trust, Error *err) {
    const char *name = arena_printf(&workspace->arena, INDEX_PREFIX "%016" PRIx64 ".sqlite",
                                    hash_str(str_of(workspace->project.top)));
    *out = (Index){.workspace = workspace};
    store_open(&out->store,
               trust == INDEX_IN_MEMORY || !system_build_id().size ? NULL : index_file(workspace, name));
    store_execute(&out->store, "BEGIN");
    bool is_ready = trust == INDEX_BY_STAMPS && is_current(out);
    workspace_end_stage(workspace, "stamps");
    return is_ready || update(out, trust == INDEX_BY_STAMPS, err);
}

static const char *column_text(sqlite3_stmt *rows, int column) {
    const unsigned char *text = sqlite3_column_text(rows, column);
    return text ? (const char *)text : "";
}

bool index_next_hit(Hit *out, Index *index, sqlite3_stmt *rows) {
    if (!store_next(&index->store, rows))
        return false;
    Str facts = column_bytes(rows, 1);
    if (facts.size != sizeof out->facts) {
        index->store.failure = SQLITE_CORRUPT;
        return false;
    }
    *out = (Hit){.id = sqlite3_column_int64(rows, 0),
                 .name = column_text(rows, 2),
                 .qualified_name = column_text(rows, 3),
                 .path = column_text(rows, 4),
                 .language = column_text(rows, 5),
                 .content = (uint64_t)sqlite3_column_int64(rows, 6)};
    memcpy(&out->facts, facts.data, facts.size);
    return true;
}

void hit_keep(HitList *hits, Hit hit, Arena *arena) {
    const char **texts[] = {&hit.name, &hit.qualified_name, &hit.path, &hit.language};
    for (size_t i = 0; i < COUNT(texts); i++)
        *texts[i] = str_copy(arena, str_of(*texts[i]));
    array_push(arena, *hits, hit);
}
