#include "app/http/routes.h"
#include "app/http/session_table.h"
#include "runner/sandbox/call.h"

static void reply_with_id(Exchange *exchange, HttpStatus status, const char *id) {
    JsonText text;
    json_write_string(reply_open(&text), "id", id);
    reply_close(exchange, status, &text);
}

static void reply_no_session(Exchange *exchange) {
    reply_error(
        exchange, HTTP_NOT_FOUND,
        "there is no such session. It may have been deleted, or been idle for %g s. Create a new one.",
        exchange->server->options->idle_seconds);
}

static bool read_project(const char **out, const Exchange *exchange, Error *err) {
    const Json *wanted = json_member(exchange->json, "project");
    *out = wanted && wanted->number ? exchange->server->options->top : NULL;
    return !wanted || json_expect(wanted, JSON_BOOLEAN, "project", err);
}

bool answer_session_create(Exchange *exchange, Error *err) {
    const Server *server = exchange->server;
    Job job = server->options->job;
    const char *project = NULL;
    const char *language = NULL, *id = random_name(&exchange->arena);
    if (!body_string(&language, exchange->json, "language", true, err) ||
        !body_limits(&job.steps[STEP_RUN].limits, exchange, err))
        return false;
    if (!read_project(&project, exchange, err))
        return false;
    if (!session_has_language(language))
        return fail(err, "a session is for python or javascript. /v1/execute runs the other languages.");
    SessionSlot *slot = seat_reserve(server->sessions, id, language, job.steps[STEP_RUN].limits);
    if (!slot) {
        reply_error(exchange, HTTP_BUSY,
                    "all %zu sessions are in use. Delete one, or raise the server's --sessions.",
                    server->options->most_sessions);
        return true;
    }
    slot->session = session_open(&job, language, project, err);
    if (!slot->session)
        reply_error(exchange, HTTP_UNAVAILABLE, "%s", err->message);
    slot->is_deleted = exchange_is_given_up(exchange);
    if (!slot->is_deleted)
        reply_with_id(exchange, HTTP_CREATED, id);
    seat_release(server->sessions, slot);
    return true;
}

bool answer_session_list(Exchange *exchange, Error *err) {
    JsonText text;
    (void)err;
    session_table_write(reply_open(&text), exchange->server->sessions);
    reply_close(exchange, HTTP_OK, &text);
    return true;
}

static bool confirm(Exchange *exchange, bool is_found) {
    if (is_found)
        reply_with_id(exchange, HTTP_OK, exchange->id);
    else
        reply_no_session(exchange);
    return true;
}

bool answer_session_delete(Exchange *exchange, Error *err) {
    (void)err;
    return confirm(exchange, seat_delete(exchange->server->sessions, exchange->id));
}

bool answer_session_interrupt(Exchange *exchange, Error *err) {
    (void)err;
    return confirm(exchange, seat_interrupt(exchange->server->sessions, exchange->id));
}

typedef struct {
    Exchange *exchange;
    SessionSlot *slot;
    bool was_interrupted;
} Caller;

static bool is_given_up(void *context) {
    Caller *caller = context;
    caller->was_interrupted = caller->slot->is_interrupted;
    if (caller->slot->is_deleted)
        reply_no_session(caller->exchange);
    return caller->was_interrupted || exchange_is_given_up(caller->exchange);
}

static bool call(Exchange *exchange, SessionSlot *slot, Error *err) {
    Limits limits = slot->limits;
    const char *code = NULL;
    if (!body_string(&code, exchange->json, "code", true, err) || !body_limits(&limits, exchange, err))
        return false;
    Caller caller = {exchange, slot};
    slot->is_interrupted = false;
    SessionResult result = session_call(slot->session, str_of(code), &limits,
                                        (CancelCheck){is_given_up, &caller}, &exchange->arena);
    if (caller.was_interrupted && result.run.status == STATUS_TIME_LIMIT) {
        result.run.status = STATUS_RUNTIME_ERROR;
        result.run.message = "the code was interrupted.";
    }
    /* The client that comes next must learn what this one will not. */
    result.restarted |= slot->has_untold_restart;
    slot->has_untold_restart = exchange->reply.status && result.restarted;
    if (exchange->reply.status)
        return true;
    JsonText text;
    result_write_json(reply_open(&text), &result.run);
    result_write_value(&text.writer, &result.run);
    json_write_bool(&text.writer, "interrupted", caller.was_interrupted);
    json_write_bool(&text.writer, "restarted", result.restarted);
    reply_close(exchange, HTTP_OK, &text);
    exchange->run_status = result.run.status;
    return true;
}

bool answer_session_execute(Exchange *exchange, Error *err) {
    SessionSlot *slot = seat_hold(exchange->server->sessions, exchange->id);
    if (!slot) {
        reply_no_session(exchange);
        return true;
    }
    bool ok = call(exchange, slot, err);
    seat_release(exchange->server->sessions, slot);
    return ok;
}
