/* The symbols of a project's files on disk, in SQLite. Like the cache it is disposable: missing, locked,
 * read-only or damaged, it changes the time taken and nothing else. */
#pragma once

#include "engine/workspace.h"
#include "search/store.h"
#include "search/symbols.h"

/* What ranking needs to know of a symbol. It is packed into the symbol's id, and so comes with each
 * entry of the full-text index at no cost. Lengths count words, roughly. */
typedef struct {
    uint32_t name, doc, body;
    bool is_test, is_class;
} SymbolShape;

enum { OUTLOOK_BITS = 16 };

typedef struct {
    Store store;
    Workspace *workspace;
    double symbols, average_name, average_doc, average_body;
} Index;

typedef enum {
    INDEX_BY_STAMPS, /* trusts the stamps of files that are not racy */
    INDEX_BY_CONTENT,
    INDEX_IN_MEMORY,
} IndexTrust;

/* Opens the index and brings it up to date. Fails only if the project cannot be listed; trouble with the
 * database shows in `store.failure`. End with store_close on `store`, whatever the result. */
bool index_open(Index *out, Workspace *workspace, IndexTrust trust, Error *err);
/* The path of a database that is kept for the run, or NULL if none can be. It belongs to the run. */
const char *index_file(Workspace *workspace, const char *name);

int64_t symbol_id(int64_t serial, const Symbol *symbol);

static inline SymbolShape shape_of_id(int64_t id) {
    uint32_t doc = id >> 6 & 31, body = id & 63;
    return (SymbolShape){id >> 11 & 7, doc * doc, body * body, id >> 14 & 1, id >> 15 & 1};
}

/* The start of a query whose rows index_next_hit reads. */
#define SELECT_HITS                                                                                          \
    "SELECT symbols.id, facts, name, qualified_name, path, language, content "                               \
    "FROM symbols JOIN files ON files.id = file "

/* The hit has no source or score. Its texts are valid until the next row, or until hit_keep. */
bool index_next_hit(Hit *out, Index *index, sqlite3_stmt *rows);
/* Appends it, with copies of its texts. */
void hit_keep(HitList *hits, Hit hit, Arena *arena);
