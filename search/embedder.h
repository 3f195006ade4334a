/* A client of an OpenAI-compatible /v1/embeddings endpoint. libcurl is loaded on first use. */
#pragma once

#include "base/array.h"
#include "base/error.h"

typedef struct {
    const char *url;
    const char *model; /* NULL for the usual one */
    const char *key;   /* sent as a bearer token; may be NULL */
} Embedder;

/* Of length 1. */
typedef struct {
    const float *items;
    size_t count;
} Vector;

typedef struct EmbedderLink EmbedderLink;

/* `url` may be the endpoint, its /v1 or its host; it may be NULL. The key comes from ASSAY_EMBEDDINGS_KEY.
 * Fails unless it is an HTTP or HTTPS address. The texts must outlive the result, as must `arena`. */
bool embedder_configure(Embedder *out, const char *url, const char *model, Arena *arena, Error *err);
/* Keeps a connection from one request to the next. NULL if libcurl is missing. */
EmbedderLink *embedder_open(const Embedder *embedder, Arena *arena, Error *err);
/* Accepts NULL. */
void embedder_close(EmbedderLink *link);
/* Fills one vector for each text, in `arena`. Waits and tries again while the endpoint is busy. */
bool embedder_embed(Vector *out, EmbedderLink *link, StringList texts, Arena *arena, Error *err);
