#include "search/search.h"

#include "base/utf8.h"
#include "search/lexical.h"
#include "search/like.h"
#include "search/meaning.h"
#include "search/source.h"

enum { LONGEST_SOURCE = 256 * 1024, LONGEST_MATCHING_LINE = 400, STEM_SIZE = 5 };

typedef struct {
    const SearchRequest *request;
    Query query;
    SearchResult result;
    HitList admitted; /* all that pass the filters, to be ranked by meaning */
    Workspace *workspace;
    Arena *arena;
} Search;

static bool wants_meaning(const Search *search) {
    return search->request->embedder.url && search->request->mode == SEARCH_BY_QUERY &&
           search->query.words.count;
}

static void note_problems(Search *search, Index *index) {
    sqlite3_stmt *row = store_query(
        &index->store, "SELECT count(*), min(path), problem FROM files WHERE problem NOTNULL", NULL);
    int count = store_next(&index->store, row) ? sqlite3_column_int(row, 0) : 0;
    if (count == 0)
        return;
    const char *others = count > 1 ? arena_printf(search->arena, " and %d more", count - 1) : "";
    array_push(search->arena, search->result.notices,
               arena_printf(search->arena, "Not searched: %.*s (%.*s)%s.", STR_ARG(column_bytes(row, 1)),
                            STR_ARG(column_bytes(row, 2)), others));
}

static void find_by_query(Search *search, Index *index) {
    const Query *query = &search->query;
    size_t limit = search->request->limit;
    if (wants_meaning(search)) {
        search->admitted = hits_by_filters(index, query, search->arena);
        limit = max_size(limit, FUSION_DEPTH);
    }
    if (query->text.size)
        search->result.hits = hits_by_words(index, query, limit, search->arena);
    /* As in `* lang:go`, text without a word leaves the filters to themselves. */
    if (query->filters.count && !query->words.count && !search->result.hits.count)
        search->result.hits = hits_best(hits_by_filters(index, query, search->arena), limit);
}

static SearchStatus find(Search *search, Index *index, Error *err) {
    const SearchRequest *request = search->request;
    Hit model;
    search->result = (SearchResult){.symbols = (size_t)index->symbols};
    note_problems(search, index);
    if (request->mode == SEARCH_BY_QUERY)
        find_by_query(search, index);
    else if (!hit_at(&model, index, request, search->arena, err))
        return SEARCH_NO_SUCH_PLACE;
    else if (request->mode == SEARCH_AT_PLACE)
        array_push(search->arena, search->result.hits, model);
    else
        search->result.hits =
            hits_best(hits_like(index, &model, &search->query, search->arena), request->limit);
    return SEARCH_DONE;
}

/* Roughly: a word is there if its first letters are. */
static size_t words_in_line(Str line, StringList words) {
    char text[LONGEST_MATCHING_LINE + 1], stem[STEM_SIZE + 1];
    size_t count = 0;
    snprintf(text, sizeof text, "%.*s", (int)min_size(line.size, LONGEST_MATCHING_LINE), line.data);
    for (size_t i = 0; i < words.count; i++) {
        snprintf(stem, sizeof stem, "%s", words.items[i]);
        count += strcasestr(text, stem) != NULL;
    }
    return count;
}

/* Only a line that has more of the words than that of the name is worth showing. */
static uint32_t matching_line(const Hit *hit, StringList words) {
    size_t most = words_in_line(hit_lines(hit, hit->facts.line, 1), words);
    uint32_t best = 0, number = hit->facts.text_line;
    for (Str rest = hit->source, line; most < words.count && str_split(&rest, '\n', &line); number++) {
        size_t count = words_in_line(line, words);
        best = count > most ? number : best;
        most = max_size(most, count);
    }
    return best;
}

/* Drops the hits whose files have changed since they were indexed, and is false if there were any. */
static bool read_sources(Search *search) {
    HitList *hits = &search->result.hits;
    SourceReader reader = {.workspace = search->workspace};
    size_t kept = 0, count = min_size(hits->count, search->request->limit);
    for (size_t i = 0; i < count; i++) {
        Hit hit = hits->items[i];
        if (!source_of_hit(&hit.source, &reader, &hit))
            continue;
        hit.source = str_of(str_copy(search->arena, utf8_prefix(hit.source, LONGEST_SOURCE)));
        if (hit.outer && source_of_hit(&hit.outer->source, &reader, hit.outer))
            hit.outer->source =
                str_of(str_copy(search->arena, utf8_prefix(hit.outer->source, LONGEST_SOURCE)));
        hit.matching_line = matching_line(&hit, search->query.words);
        hits->items[kept++] = hit;
    }
    arena_free(&reader.arena);
    hits->count = kept;
    return kept == count;
}

/* The index is closed by now, so that no other search waits for the endpoint. */
static void add_meaning(Search *search) {
    Error failure;
    MeaningRequest request = {&search->request->embedder, search->query.text, search->admitted};
    if (!hits_fuse_with_meaning(&search->result.hits, request, search->workspace, search->arena, &failure))
        array_push(search->arena, search->result.notices,
                   arena_printf(search->arena,
                                "Ranked by words alone, because the embeddings endpoint failed: %s",
                                failure.message));
    workspace_end_stage(search->workspace, "meaning");
}

/* Sets `*is_sound` unless the database failed, or a file changed meanwhile. */
static SearchStatus attempt(Search *search, IndexTrust trust, bool *is_sound, Error *err) {
    Index index;
    SearchStatus status =
        index_open(&index, search->workspace, trust, err) ? find(search, &index, err) : SEARCH_FAILED;
    store_close(&index.store);
    workspace_end_stage(search->workspace, "rank");
    *is_sound = index.store.failure == SQLITE_OK;
    if (!*is_sound) {
        error_set(err, "cannot build the search index: %s. It needs SQLite with FTS5, and free memory.",
                  sqlite3_errstr(index.store.failure));
        return SEARCH_FAILED;
    }
    if (status != SEARCH_DONE)
        return status;
    if (wants_meaning(search))
        add_meaning(search);
    *is_sound = read_sources(search);
    workspace_end_stage(search->workspace, "hits");
    return SEARCH_DONE;
}

SearchStatus search(SearchResult *out, Workspace *workspace, const SearchRequest *request, Arena *arena,
                    Error *err) {
    Search search = {request, .workspace = workspace, .arena = arena};
    if (!query_parse(&search.query, request->query, arena, err))
        return SEARCH_BAD_QUERY;
    SearchStatus status = SEARCH_FAILED;
    bool is_sound = false;
    for (IndexTrust trust = INDEX_BY_STAMPS; !is_sound && trust <= INDEX_IN_MEMORY; trust++)
        status = attempt(&search, trust, &is_sound, err);
    *out = search.result;
    if (status == SEARCH_DONE && request->mode == SEARCH_AT_PLACE && out->hits.count == 0) {
        error_set(err, "%s keeps changing. Try again.", request->path);
        return SEARCH_FAILED;
    }
    return status;
}
