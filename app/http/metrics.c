#include "app/http/metrics.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "app/http/pool.h"
#include "app/http/routes.h"
#include "app/http/session_table.h"
#include "base/clock.h"
#include "base/date.h"
#include "base/system.h"

static const double bucket_seconds[] = {0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60};

typedef struct {
    const char *method, *pattern;
    HttpStatus status;
    size_t count;
} Tally;

struct Metrics {
    Array(Tally) tallies;
    size_t runs[STATUS_COUNT + 1];
    size_t within[COUNT(bucket_seconds)], requests, dropped_lines;
    double seconds;
    Arena *arena;
};

Metrics *metrics_open(Arena *arena) {
    return arena_copy(arena, &(Metrics){.arena = arena}, sizeof(Metrics));
}

static const char *known_method(const char *method) {
    static const char *const methods[] = {"GET", "POST", "DELETE", "HEAD", "PUT", "PATCH", "OPTIONS"};
    for (size_t i = 0; i < COUNT(methods); i++)
        if (strcmp(method, methods[i]) == 0)
            return methods[i];
    return "OTHER";
}

static void count(Metrics *metrics, Tally key) {
    for (size_t i = 0; i < metrics->tallies.count; i++) {
        Tally *tally = &metrics->tallies.items[i];
        if (tally->method == key.method && tally->pattern == key.pattern && tally->status == key.status) {
            tally->count++;
            return;
        }
    }
    array_push(metrics->arena, metrics->tallies, key);
}

/* A log that nobody reads must not stop the server. */
static void log_line(Metrics *metrics, const char *line) {
    struct pollfd log = {STDERR_FILENO, POLLOUT};
    if (poll(&log, 1, 0) != 1 || log.revents != POLLOUT || write(STDERR_FILENO, line, strlen(line)) < 0)
        metrics->dropped_lines++;
}

void metrics_record(Exchange *exchange, HttpStatus status, const char *client) {
    Metrics *metrics = exchange->server->metrics;
    Tally key = {known_method(exchange->method), exchange->route ? exchange->route->pattern : "-", status, 1};
    double seconds = clock_seconds() - exchange->started;
    count(metrics, key);
    metrics->runs[exchange->run_status]++;
    metrics->requests++;
    metrics->seconds += seconds;
    for (size_t i = 0; i < COUNT(bucket_seconds); i++)
        metrics->within[i] += seconds <= bucket_seconds[i];
    log_line(metrics,
             arena_printf(&exchange->arena, "%s %s %s %s %d %.1fms %s\n",
                          date_text(time(NULL), &exchange->arena), client, key.method, key.pattern,
                          (int)status, seconds * 1000,
                          exchange->run_status < STATUS_COUNT ? status_names[exchange->run_status] : "-"));
}

static void describe(Buffer *text, const char *name, const char *type, const char *help) {
    buffer_printf(text, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void write_single(Buffer *text, const char *name, size_t value, const char *help) {
    describe(text, name, str_ends(str_of(name), "_total") ? "counter" : "gauge", help);
    buffer_printf(text, "%s %zu\n", name, value);
}

static void write_requests(Buffer *text, const Metrics *metrics) {
    const char *name = "assay_request_duration_seconds";
    describe(text, "assay_requests_total", "counter", "Finished requests.");
    for (size_t i = 0; i < metrics->tallies.count; i++) {
        const Tally *tally = &metrics->tallies.items[i];
        buffer_printf(text, "assay_requests_total{method=\"%s\",route=\"%s\",status=\"%d\"} %zu\n",
                      tally->method, tally->pattern, (int)tally->status, tally->count);
    }
    describe(text, name, "histogram", "From the headers of a request to the end of its reply.");
    for (size_t i = 0; i < COUNT(bucket_seconds); i++)
        buffer_printf(text, "%s_bucket{le=\"%g\"} %zu\n", name, bucket_seconds[i], metrics->within[i]);
    buffer_printf(text, "%s_bucket{le=\"+Inf\"} %zu\n%s_sum %f\n%s_count %zu\n", name, metrics->requests,
                  name, metrics->seconds, name, metrics->requests);
    describe(text, "assay_runs_total", "counter", "Runs and session calls, by how they ended.");
    for (RunStatus status = 0; status < STATUS_COUNT; status++)
        buffer_printf(text, "assay_runs_total{status=\"%s\"} %zu\n", status_names[status],
                      metrics->runs[status]);
}

bool answer_metrics(Exchange *exchange, Error *err) {
    const Server *server = exchange->server;
    PoolLoad load = pool_load(server->pool);
    Buffer text = {.arena = &exchange->arena};
    (void)err;
    write_requests(&text, server->metrics);
    write_single(&text, "assay_workers", load.workers, "Worker threads.");
    write_single(&text, "assay_workers_busy", load.running, "Workers that have a request.");
    write_single(&text, "assay_queue_length", load.waiting, "Requests that wait for a worker.");
    write_single(&text, "assay_queue_capacity", load.most_waiting, "How many may wait.");
    write_single(&text, "assay_sessions", session_table_count(server->sessions), "Living sessions.");
    write_single(&text, "assay_log_lines_dropped_total", server->metrics->dropped_lines,
                 "Lines that standard error had no room for.");
    write_single(&text, "process_resident_memory_bytes", system_memory(true),
                 "Of the server, without its sandboxes.");
    reply_with(exchange, HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", buffer_str(&text));
    return true;
}
