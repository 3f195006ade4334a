#include "app/http/server.h"

#include <errno.h>
#include <inttypes.h>
#include <netdb.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "app/http/access.h"
#include "app/http/http.h"
#include "app/http/metrics.h"
#include "app/http/pool.h"
#include "app/http/session_table.h"
#include "base/clock.h"

/* Below the 30 s that container platforms wait before they kill. */
#define DRAIN_SECONDS 25.0
#define PARTING_SECONDS 2.0

enum { SWEEP_MILLISECONDS = 100, DRAIN_MILLISECONDS = 10 };

static atomic_int stop_requests;

const char *random_name(Arena *arena) {
    uint64_t noise[2];
    while (getentropy(noise, sizeof noise) != 0)
        continue;
    return arena_printf(arena, "%016" PRIx64 "%016" PRIx64, noise[0], noise[1]);
}

static void note_stop_request(int number) {
    (void)number;
    stop_requests++;
}

static void catch_signals(void) {
    struct sigaction action = {.sa_handler = note_stop_request, .sa_flags = SA_RESTART}, before;
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGINT, &action, NULL);
    if (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN)
        sigaction(SIGHUP, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
}

/* -1 with errno set if it fails. */
static int listen_at(const struct addrinfo *address) {
    int listener = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (listener < 0 ||
        (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
         bind(listener, address->ai_addr, address->ai_addrlen) == 0 && listen(listener, SOMAXCONN) == 0))
        return listener;
    int code = errno;
    close(listener);
    errno = code;
    return -1;
}

static bool open_listener(int *out, const ServerOptions *options, Arena *arena, Error *err) {
    struct addrinfo *addresses = NULL;
    int code = getaddrinfo(options->host, arena_printf(arena, "%u", options->port),
                           &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses);
    if (code != 0)
        return fail(err, "cannot listen on %s: %s. Check --host.", options->host, gai_strerror(code));
    *out = listen_at(addresses);
    code = errno;
    freeaddrinfo(addresses);
    return *out >= 0 ||
           fail(err, "cannot listen on %s, port %u: %s. Choose another --host, or --port 0 for a free one.",
                options->host, options->port, strerror(code));
}

/* Also finds out whether the address is one of loopback. */
static const char *url_of(Server *server, int listener, Arena *arena) {
    struct sockaddr_storage address;
    socklen_t size = sizeof address;
    char host[NI_MAXHOST] = "", port[NI_MAXSERV] = "";
    if (getsockname(listener, (struct sockaddr *)&address, &size) == 0)
        getnameinfo((struct sockaddr *)&address, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV);
    server->is_loopback = address_is_loopback(host);
    return arena_printf(arena, strchr(host, ':') ? "http://[%s]:%s" : "http://%s:%s", host, port);
}

static void await_replies(const Server *server, double seconds) {
    int requests = stop_requests;
    for (double end = clock_seconds() + seconds;
         server->open_exchanges && stop_requests == requests && clock_seconds() < end;)
        poll(NULL, 0, DRAIN_MILLISECONDS);
}

/* What was accepted is finished, unless that takes too long or a second signal comes. */
static void drain(Server *server, Http *http) {
    await_replies(server, DRAIN_SECONDS);
    server->is_giving_up = true;
    for (PoolLoad load; load = pool_load(server->pool), load.running + load.waiting;)
        poll(NULL, 0, DRAIN_MILLISECONDS);
    await_replies(server, PARTING_SECONDS);
    http_stop(http);
}

static bool serve(Server *server, int listener, Arena *arena, Error *err) {
    const char *url = url_of(server, listener, arena);
    Http *http = http_start(server, listener, err);
    if (!http)
        return false;
    bool ok = server->options->announce(server->options->context, url, err);
    while (ok && !stop_requests) {
        poll(NULL, 0, SWEEP_MILLISECONDS);
        session_table_sweep(server->sessions);
    }
    server->is_draining = true;
    http_stop_accepting(http);
    shutdown(listener, SHUT_RDWR);
    drain(server, http);
    return ok;
}

bool server_run(const ServerOptions *options, Error *err) {
    Arena arena = {0};
    Server server = {options, .sessions = session_table_open(options->most_sessions, options->idle_seconds),
                     .metrics = metrics_open(&arena)};
    int listener = -1;
    catch_signals();
    bool ok = open_listener(&listener, options, &arena, err) &&
              (server.pool = pool_open(options->workers, err)) && serve(&server, listener, &arena, err);
    if (listener >= 0)
        close(listener);
    pool_close(server.pool);
    session_table_close(server.sessions);
    arena_free(&arena);
    return ok;
}
