#include "app/http/http.h"

#include <microhttpd.h>
#include <netdb.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "app/http/access.h"
#include "app/http/metrics.h"
#include "app/http/pool.h"
#include "app/http/routes.h"
#include "base/clock.h"
#include "base/library.h"

/* clang-format off */
#define EACH_FUNCTION(X) \
    X(start_daemon) X(quiesce_daemon) X(stop_daemon) X(suspend_connection) X(resume_connection) \
    X(get_connection_values) X(get_connection_info) X(create_response_from_buffer) X(add_response_header) \
    X(queue_response) X(destroy_response)
/* clang-format on */

#define LIBRARY_NAME(name) MHD_##name
LIBRARY(mhd, EACH_FUNCTION)

enum {
    BODY_LIMIT = BODY_LIMIT_MB << 20,
    ALL_BODIES_LIMIT = 256 << 20,
    /* Closing a connection with unread bytes can cost the client the reply, so so many are read first. */
    POLITE_SIZE = 64 << 10,
    SILENT_SECONDS = 15,
    MOST_CONNECTIONS = 8192,
};

typedef struct {
    Task task; /* first, so that a task is its request */
    Exchange exchange;
    struct MHD_Connection *connection;
    size_t received;
    bool was_pooled;
} Request;

/* The bytes of all bodies that are held. Only the thread of the connections uses it. */
static size_t held_bytes;

static enum MHD_Result add_pair(void *context, enum MHD_ValueKind kind, const char *name, const char *value) {
    Exchange *exchange = context;
    PairList *pairs = kind == MHD_HEADER_KIND ? &exchange->headers : &exchange->parameters;
    array_push(&exchange->arena, *pairs, (Pair){name, value ? value : ""});
    return MHD_YES;
}

static Request *open_request(Server *server, struct MHD_Connection *connection, const char *method,
                             const char *path) {
    Request *request = memory_zeroed(1, sizeof *request);
    Exchange *exchange = &request->exchange;
    request->connection = connection;
    *exchange = (Exchange){server, .body.arena = &exchange->arena, .run_status = STATUS_COUNT,
                           .started = clock_seconds()};
    exchange->method = str_copy(&exchange->arena, str_of(method));
    exchange->path = path;
    exchange->socket = mhd.get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    mhd.get_connection_values(connection, MHD_HEADER_KIND, add_pair, exchange);
    mhd.get_connection_values(connection, MHD_GET_ARGUMENT_KIND, add_pair, exchange);
    return request;
}

static enum MHD_Result send_reply(Request *request) {
    const Reply *reply = &request->exchange.reply;
    bool is_passing = reply->status == HTTP_BUSY || reply->status == HTTP_UNAVAILABLE;
    const Pair headers[] = {{"Content-Type", reply->type},
                            {"Cache-Control", "no-store"},
                            {"X-Content-Type-Options", "nosniff"},
                            {"Content-Security-Policy", "frame-ancestors 'none'"},
                            {"Referrer-Policy", "no-referrer"},
                            {"Allow", reply->allowed_methods},
                            {"Retry-After", is_passing ? "1" : NULL},
                            {"WWW-Authenticate", reply->status == HTTP_UNAUTHORIZED ? "Bearer" : NULL}};
    struct MHD_Response *response =
        mhd.create_response_from_buffer(reply->body.size, (void *)reply->body.data, MHD_RESPMEM_PERSISTENT);
    if (!response)
        return MHD_NO;
    for (size_t i = 0; i < COUNT(headers); i++)
        if (headers[i].value)
            mhd.add_response_header(response, headers[i].name, headers[i].value);
    enum MHD_Result result = mhd.queue_response(request->connection, reply->status, response);
    mhd.destroy_response(response);
    return result;
}

static void reply_too_large(Exchange *exchange) {
    reply_error(exchange, HTTP_TOO_LARGE, "the body is larger than the limit of %d MB. Send less at a time.",
                BODY_LIMIT_MB);
}

static enum MHD_Result take_headers(Request *request) {
    Exchange *exchange = &request->exchange;
    const char *length = pair_value(exchange->headers, "Content-Length");
    unsigned long long size = length ? strtoull(length, NULL, 10) : 0;
    bool has_route = route_find(exchange);
    if (access_allows_site(exchange) && has_route &&
        ((exchange->route->flags & ROUTE_IS_PUBLIC) || access_allows_token(exchange)) && size > BODY_LIMIT)
        reply_too_large(exchange);
    return exchange->reply.status && size > POLITE_SIZE ? send_reply(request) : MHD_YES;
}

/* A body in chunks tells its size only as it comes, and no reply can be sent until it has ended. */
static enum MHD_Result take_bytes(Request *request, Str bytes) {
    Exchange *exchange = &request->exchange;
    request->received += bytes.size;
    if (exchange->reply.status || !exchange->route->keys)
        return request->received <= (size_t)BODY_LIMIT * 8 ? MHD_YES : MHD_NO;
    if (request->received > BODY_LIMIT) {
        reply_too_large(exchange);
    } else if (held_bytes + bytes.size > ALL_BODIES_LIMIT) {
        reply_error(exchange, HTTP_BUSY, "the server holds too many large requests. Try again shortly.");
    } else {
        buffer_add(&exchange->body, bytes);
        held_bytes += bytes.size;
    }
    return MHD_YES;
}

static void work_on(Task *task) {
    Request *request = (Request *)task;
    if (!exchange_is_given_up(&request->exchange))
        route_answer(&request->exchange);
    mhd.resume_connection(request->connection);
}

static bool has_room(Exchange *exchange) {
    if (exchange->server->is_draining)
        return refuse(exchange, HTTP_UNAVAILABLE, "the server is stopping.");
    return pool_has_room(exchange->server->pool) ||
           refuse(exchange, HTTP_BUSY, "all workers are busy and the queue is full. Try again shortly.");
}

static enum MHD_Result dispatch(Request *request) {
    Exchange *exchange = &request->exchange;
    if (!exchange->reply.status && (exchange->route->flags & ROUTE_IS_QUICK))
        route_answer(exchange);
    if (exchange->reply.status)
        return send_reply(request);
    /* Counted before is_draining is read, so that a drain cannot miss it. */
    exchange->server->open_exchanges++;
    request->was_pooled = true;
    if (!has_room(exchange))
        return send_reply(request);
    request->task = (Task){work_on, route_lane(exchange)};
    mhd.suspend_connection(request->connection);
    pool_add(exchange->server->pool, &request->task);
    return MHD_YES;
}

/* Called for the headers, for each piece of the body, at its end, and again after a worker is done. */
/* assay-ignore parameter-count: libmicrohttpd sets the signature */
static enum MHD_Result advance(void *server, struct MHD_Connection *connection, const char *path,
                               const char *method, const char *version, const char *data, size_t *size,
                               void **state) {
    Str bytes = {data, *size};
    (void)version;
    if (!*state)
        return take_headers(*state = open_request(server, connection, method, path));
    *size = 0;
    return bytes.size ? take_bytes(*state, bytes) : dispatch(*state);
}

static void close_request(void *server, struct MHD_Connection *connection, void **state,
                          enum MHD_RequestTerminationCode ending) {
    Request *request = *state;
    char client[NI_MAXHOST] = "-";
    if (!request)
        return;
    Exchange *exchange = &request->exchange;
    const union MHD_ConnectionInfo *peer =
        mhd.get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS);
    socklen_t size =
        peer->client_addr->sa_family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6);
    getnameinfo(peer->client_addr, size, client, sizeof client, NULL, 0, NI_NUMERICHOST);
    bool was_told =
        ending == MHD_REQUEST_TERMINATED_COMPLETED_OK || exchange->reply.status >= HTTP_BAD_REQUEST;
    metrics_record(exchange, was_told ? exchange->reply.status : HTTP_CLIENT_GONE, client);
    held_bytes -= exchange->body.size;
    ((Server *)server)->open_exchanges -= request->was_pooled;
    arena_free(&exchange->arena);
    free(request);
    *state = NULL;
}

/* Half of the descriptors stay free for sandboxes and files. */
static unsigned connection_limit(void) {
    struct rlimit files = {0, 0};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = max_size(files.rlim_cur, min_size(files.rlim_max, MOST_CONNECTIONS * 2));
    setrlimit(RLIMIT_NOFILE, &files);
    return (unsigned)min_size(files.rlim_cur / 2, MOST_CONNECTIONS);
}

Http *http_start(Server *server, int listener, Error *err) {
    if (!mhd_load("libmicrohttpd.so.12", err)) {
        error_set(err, "serving needs libmicrohttpd (%s). Install it: libmicrohttpd12 on Debian.",
                  err->message);
        return NULL;
    }
    Http *http =
        mhd.start_daemon(MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, advance,
                         server, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED,
                         close_request, server, MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SILENT_SECONDS,
                         MHD_OPTION_CONNECTION_LIMIT, connection_limit(), MHD_OPTION_END);
    if (!http)
        error_set(err, "libmicrohttpd did not start. Check the limits on threads and open files.");
    return http;
}

void http_stop_accepting(Http *http) {
    mhd.quiesce_daemon(http);
}

void http_stop(Http *http) {
    mhd.stop_daemon(http);
}
