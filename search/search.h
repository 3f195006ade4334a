/* Finds functions and classes in the files on disk:
 *
 *   index     is brought up to date; when nothing changed, that is one stat for each file and folder
 *   rank      by words, by likeness to one function, or by words and meaning together
 *   source    each hit's file is read, and must have the bytes that were indexed
 */
#pragma once

#include "engine/workspace.h"
#include "model/hit.h"
#include "search/embedder.h"

enum { USUAL_HITS = 10, MOST_HITS = 1000 };

typedef enum {
    SEARCH_BY_QUERY,
    SEARCH_LIKE_PLACE, /* only the filters of the query count */
    SEARCH_AT_PLACE,   /* gives the one hit that is there */
} SearchMode;

typedef struct {
    SearchMode mode;
    const char *query;
    const char *path; /* from the top of the project */
    uint32_t line;
    size_t limit;
    const char
        *name; /* if not NULL, the place is the symbol of this qualified name that is nearest to the line */
    uint64_t content;  /* among several of that name, the one with this text_hash */
    Embedder embedder; /* without a URL, nothing leaves the machine */
} SearchRequest;

typedef enum {
    SEARCH_DONE,
    SEARCH_BAD_QUERY,
    SEARCH_NO_SUCH_PLACE,
    SEARCH_FAILED,
} SearchStatus;

/* The result belongs to `arena`. `err` is filled unless it is done. */
SearchStatus search(SearchResult *out, Workspace *workspace, const SearchRequest *request, Arena *arena,
                    Error *err);
