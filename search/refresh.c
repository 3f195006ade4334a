#include "search/refresh.h"

#include <pthread.h>

#include "base/parallel.h"
#include "engine/gather.h"
#include "engine/secrets.h"
#include "model/embedding.h"
#include "search/watchlist.h"
#include "search/words.h"

enum { FILES_WORTH_MERGING = 100 };

typedef struct {
    int64_t id; /* 0 for a file that the index lacks */
    uint64_t stamp, content, read_options;
    bool is_on_disk;
} Known;

typedef struct {
    FetchRequest request;
    Known before, now;
    bool is_test;
} Job;

typedef struct {
    Store *store;
    Workspace *workspace;
    Array(Known) known;
    Map by_path;
    Array(Job) jobs;
    pthread_mutex_t lock; /* of the store and the counts */
    int64_t serial;
    size_t done, parsed;
} Refresh;

static void load_known(Refresh *refresh) {
    Store *store = refresh->store;
    sqlite3_stmt *rows = store_query(store, "SELECT id, stamp, content, recipe, path FROM files", NULL);
    while (store_next(store, rows)) {
        array_push(&refresh->workspace->arena, refresh->known,
                   (Known){sqlite3_column_int64(rows, 0), sqlite3_column_int64(rows, 1),
                           sqlite3_column_int64(rows, 2), sqlite3_column_int64(rows, 3)});
        *map_at(&refresh->by_path, hash_str(column_bytes(rows, 4))) = (uint32_t)refresh->known.count;
    }
    rows = store_query(store, "SELECT max(id) FROM symbols", NULL);
    refresh->serial = store_next(store, rows) ? sqlite3_column_int64(rows, 0) >> OUTLOOK_BITS : 0;
    sqlite3_reset(rows);
}

static void plan(Refresh *refresh, FetchRequest request, uint64_t stamp, bool trusts_stamps) {
    const char *path = request.entry->path;
    const Language *language = request.read_options.hint.language;
    Job job = {request, .now = {.stamp = stamp}};
    job.is_test =
        path_rules_select(&refresh->workspace->settings.tests, path, language ? language_id(language) : NULL);
    job.now.read_options = hash_mix(matchers_secrets_key(refresh->workspace->matchers),
                                    job.is_test * 2U + request.read_options.takes_generated);
    uint32_t position = map_get(&refresh->by_path, hash_str(str_of(path)));
    if (position) {
        refresh->known.items[position - 1].is_on_disk = true;
        job.before = refresh->known.items[position - 1];
    }
    if (!trusts_stamps || stamp == STAMP_RACY || stamp != job.before.stamp ||
        job.now.read_options != job.before.read_options)
        array_push(&refresh->workspace->arena, refresh->jobs, job);
}

static void remove_file(Store *store, int64_t file) {
    store_change(store, "DELETE FROM words WHERE rowid IN (SELECT id FROM symbols WHERE file = ?)",
                 VALUES(NUMBER(file)));
    store_change(store, "DELETE FROM symbols WHERE file = ?", VALUES(NUMBER(file)));
    store_change(store, "DELETE FROM files WHERE id = ?", VALUES(NUMBER(file)));
}

/* What reading a file gave. */
typedef struct {
    SymbolList symbols;
    const char *language, *problem;
    bool is_unchanged;
} Reading;

static void add_symbol(Refresh *refresh, int64_t file, Symbol *symbol, Arena *scratch) {
    int64_t id = symbol_id(++refresh->serial, symbol);
    Buffer *fields = symbol->fields;
    store_change(refresh->store, "INSERT INTO symbols VALUES (?, ?, ?, ?, ?, ?)",
                 VALUES(NUMBER(id), NUMBER(file), NUMBER(name_key(str_of(symbol->name), scratch)),
                        TEXT(str_of(symbol->name)), TEXT(str_of(symbol->qualified_name)),
                        BLOB(&symbol->facts, sizeof symbol->facts)));
    store_change(refresh->store, "INSERT INTO words (rowid, name, place, doc, body) VALUES (?, ?, ?, ?, ?)",
                 VALUES(NUMBER(id), TEXT(buffer_str(&fields[FIELD_NAME])),
                        TEXT(buffer_str(&fields[FIELD_PLACE])), TEXT(buffer_str(&fields[FIELD_DOC])),
                        TEXT(buffer_str(&fields[FIELD_BODY]))));
}

static void save(Refresh *refresh, const Job *job, const Reading *reading, Arena *scratch) {
    Store *store = refresh->store;
    if (reading->is_unchanged) {
        store_change(store, "UPDATE files SET stamp = ? WHERE id = ?",
                     VALUES(NUMBER(job->now.stamp), NUMBER(job->before.id)));
        return;
    }
    if (job->before.id)
        remove_file(store, job->before.id);
    store_change(store, "INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, nullif(?, ''))",
                 VALUES(TEXT(str_of(job->request.entry->path)), NUMBER(job->now.stamp),
                        NUMBER(job->now.content), NUMBER(job->now.read_options),
                        TEXT(str_of(reading->language)), TEXT(str_of(reading->problem))));
    int64_t file = sqlite3_last_insert_rowid(store->database);
    for (size_t i = 0; i < reading->symbols.count; i++) {
        reading->symbols.items[i].facts.is_test |= job->is_test;
        add_symbol(refresh, file, &reading->symbols.items[i], scratch);
    }
    refresh->parsed++;
}

static bool read_file(Reading *out, Job *job, const Workspace *workspace, WorkerMemory *memory, Error *err) {
    FetchRequest request = job->request;
    FileContents contents;
    Facts facts;
    const Outline *outline = NULL;
    if (request.read_options.hint.may_be_script && !fetch_is_script(request, &memory->scratch))
        contents = (FileContents){str_of(""), 0};
    else if (!snapshot_read(&contents, request.snapshot, request.entry,
                            (size_t)SOURCE_SIZE_LIMIT_MB * MEGABYTE, &memory->scratch, err))
        return false;
    job->now.content = hash_str(contents.bytes);
    out->is_unchanged =
        job->now.content == job->before.content && job->now.read_options == job->before.read_options;
    if (out->is_unchanged)
        return true;
    if (!measure_outlined(&facts, &outline, contents, request.read_options, memory, err))
        return false;
    out->language = facts_text(&facts, facts.file.language);
    if (!outline)
        return true;
    const Facts *secrets = workspace_find_secrets(
        workspace, request.entry->path, outline->embedding ? outline->embedding->file : outline->text,
        &memory->scratch);
    out->symbols = symbols_of(outline, &facts, secrets, request.entry->path, &memory->scratch);
    return true;
}

static void run_job(void *context, size_t worker, size_t index) {
    Refresh *refresh = context;
    WorkerMemory *memory = &refresh->workspace->workers[worker].memory;
    Reading reading = {.language = "", .problem = ""};
    Error problem;
    if (!read_file(&reading, &refresh->jobs.items[index], refresh->workspace, memory, &problem))
        reading.problem = problem.message;
    pthread_mutex_lock(&refresh->lock);
    save(refresh, &refresh->jobs.items[index], &reading, &memory->scratch);
    size_t done = ++refresh->done;
    pthread_mutex_unlock(&refresh->lock);
    arena_reset(&memory->scratch);
    const Observer *observer = &refresh->workspace->request->observer;
    if (worker == 0 && observer->progress)
        observer->progress(observer->context, done, refresh->jobs.count, "files");
}

static void apply(Refresh *refresh) {
    Workspace *workspace = refresh->workspace;
    for (size_t i = 0; i < refresh->known.count; i++)
        if (!refresh->known.items[i].is_on_disk)
            remove_file(refresh->store, refresh->known.items[i].id);
    parallel_for(refresh->jobs.count, workspace->worker_count, run_job, refresh);
    for (size_t i = 0; i < workspace->worker_count; i++) {
        arena_free(&workspace->workers[i].memory.scratch);
        arena_free(&workspace->workers[i].memory.parser_heap);
    }
    if (refresh->parsed >= max_size(FILES_WORTH_MERGING, refresh->known.count / 4))
        store_execute(refresh->store, "INSERT INTO words (words) VALUES ('optimize')");
}

bool index_refresh(Str *watchlist, Index *index, bool trusts_stamps, Error *err) {
    Workspace *workspace = index->workspace;
    Refresh refresh = {&index->store, workspace, .by_path = {.arena = &workspace->arena},
                       .lock = PTHREAD_MUTEX_INITIALIZER};
    Watcher watcher = watcher_open(workspace->project.top, &workspace->arena);
    Snapshot snapshot;
    bool ok = snapshot_of_disk(&snapshot, &workspace->project,
                               workspace->request->no_exclude || workspace->settings.include.count,
                               &workspace->arena, err);
    if (ok) {
        load_known(&refresh);
        watcher_add_listing(&watcher, &snapshot);
        for (size_t i = 0; i < snapshot.entries.count; i++) {
            FetchRequest request = {&snapshot, &snapshot.entries.items[i]};
            if (gather_takes(&request.read_options, request.entry, workspace))
                plan(&refresh, request, watcher_add(&watcher, request.entry->path), trusts_stamps);
        }
        workspace_end_stage(workspace, "sources");
        apply(&refresh);
        workspace_end_stage(workspace, "index");
        *watchlist = watcher_list(&watcher);
    }
    watcher_close(&watcher);
    return ok;
}
