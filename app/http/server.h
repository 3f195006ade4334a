/* `assay serve`: review, search and the sandbox over HTTP.
 *
 *   http.c     one thread reads and writes all connections, and answers what needs no work
 *   pool.c     workers take the rest from a bounded queue
 *   routes.c   one table of routes; each is a function from an exchange to its reply
 *   server.c   the calling thread ends idle sessions, and drains on a signal
 */
#pragma once

#include "engine/workspace.h"
#include "runner/job/job.h"
#include "search/embedder.h"

typedef struct {
    const char *host;
    unsigned port;            /* 0 for a free one */
    StringList allowed_hosts; /* further names that the Host header may have */
    const char *token;
    size_t workers, most_sessions;
    double idle_seconds;  /* of a session */
    Job job;              /* the back end and the highest limits, with nothing to run */
    ReviewRequest review; /* opens the project of the current folder */
    const char *top;      /* of that project */
    Embedder embedder;
    /* Called once requests are accepted. Without success, the server stops. */
    bool (*announce)(const void *context, const char *url, Error *err);
    const void *context;
} ServerOptions;

/* Serves until SIGTERM, SIGINT or SIGHUP, and then finishes what it has accepted. Fails if it cannot start.
 */
bool server_run(const ServerOptions *options, Error *err);
/* 32 hexadecimal digits that cannot be guessed, in `arena`. */
const char *random_name(Arena *arena);
