/* One request and its reply. It is used by one thread at a time, and all in it belongs to its arena. */
#pragma once

#include <stdatomic.h>

#include "app/http/server.h"
#include "base/buffer.h"
#include "base/json_text.h"
#include "runner/job/result.h"

typedef struct Route Route;
typedef struct Pool Pool;
typedef struct SessionTable SessionTable;
typedef struct Metrics Metrics;

/* What all requests share. */
typedef struct {
    const ServerOptions *options;
    Pool *pool;
    SessionTable *sessions;
    Metrics *metrics;
    bool is_loopback;
    atomic_bool is_draining, is_giving_up;
    atomic_size_t open_exchanges; /* that went to the pool, and whose replies are not yet sent */
} Server;

typedef enum {
    HTTP_OK = 200,
    HTTP_CREATED = 201,
    HTTP_BAD_REQUEST = 400,
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_METHOD_NOT_ALLOWED = 405,
    HTTP_CONFLICT = 409,
    HTTP_TOO_LARGE = 413,
    HTTP_BUSY = 429,
    HTTP_CLIENT_GONE = 499, /* only for the log */
    HTTP_FAILED = 500,
    HTTP_UNAVAILABLE = 503,
} HttpStatus;

typedef struct {
    const char *name, *value;
} Pair;

typedef Array(Pair) PairList;

typedef struct {
    HttpStatus status; /* 0 until there is a reply */
    const char *type;
    Str body;
    const char *allowed_methods; /* for HTTP_METHOD_NOT_ALLOWED */
} Reply;

typedef struct Exchange {
    Server *server;
    const char *method, *path;
    PairList headers, parameters;
    const Route *route; /* NULL if none matches */
    const char *id;     /* of the session in the path */
    Buffer body;
    const Json *json; /* the body's object, once a route that takes one is called */
    Reply reply;
    RunStatus run_status; /* STATUS_COUNT if nothing ran */
    int socket;
    double started;
    Arena arena;
} Exchange;

/* NULL if it is absent. Case is ignored. */
const char *pair_value(PairList pairs, const char *name);

void reply_with(Exchange *exchange, HttpStatus status, const char *type, Str body);
/* Starts a JSON object with its schema. End it with reply_close. */
JsonWriter *reply_open(JsonText *text);
void reply_close(Exchange *exchange, HttpStatus status, JsonText *text);
void reply_error(Exchange *exchange, HttpStatus status, const char *format, ...) PRINTF_LIKE(3);

/* Sets the reply and is false, for `return refuse(...)`. */
#define refuse(...) (reply_error(__VA_ARGS__), false)

/* A member of the body. Unless it `is_required`, `*out` is left alone if the member is absent or null. */
bool body_string(const char **out, const Json *object, const char *key, bool is_required, Error *err);
/* `*limits` are the highest allowed, and become those of the body's `limits`. */
bool body_limits(Limits *limits, Exchange *exchange, Error *err);
/* Whether the work should stop, because the client has gone or the server must end. Sets the reply if so. */
bool exchange_is_given_up(Exchange *exchange);
