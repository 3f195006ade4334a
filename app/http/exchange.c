#include "app/http/exchange.h"

#include <poll.h>
#include <stdarg.h>
#include <strings.h>

#include "report/json_parts.h"

const char *pair_value(PairList pairs, const char *name) {
    for (size_t i = 0; i < pairs.count; i++)
        if (strcasecmp(pairs.items[i].name, name) == 0)
            return pairs.items[i].value;
    return NULL;
}

void reply_with(Exchange *exchange, HttpStatus status, const char *type, Str body) {
    exchange->reply = (Reply){status, type, body};
}

JsonWriter *reply_open(JsonText *text) {
    json_open_document(json_text_open(text));
    return &text->writer;
}

void reply_close(Exchange *exchange, HttpStatus status, JsonText *text) {
    json_close_object(&text->writer);
    reply_with(exchange, status, "application/json", json_text_close(text, &exchange->arena));
}

static const char *error_code(HttpStatus status) {
    static const struct {
        HttpStatus status;
        const char *code;
    } codes[] = {{HTTP_BAD_REQUEST, "bad_request"},
                 {HTTP_UNAUTHORIZED, "unauthorized"},
                 {HTTP_FORBIDDEN, "forbidden"},
                 {HTTP_NOT_FOUND, "not_found"},
                 {HTTP_METHOD_NOT_ALLOWED, "method_not_allowed"},
                 {HTTP_CONFLICT, "conflict"},
                 {HTTP_TOO_LARGE, "too_large"},
                 {HTTP_BUSY, "busy"},
                 {HTTP_FAILED, "failed"}};
    for (size_t i = 0; i < COUNT(codes); i++)
        if (codes[i].status == status)
            return codes[i].code;
    return "unavailable";
}

void reply_error(Exchange *exchange, HttpStatus status, const char *format, ...) {
    Error detail;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail.message, sizeof detail.message, format, arguments);
    va_end(arguments);
    JsonText text;
    JsonWriter *json = reply_open(&text);
    json_open_row(json, "error");
    json_write_string(json, "code", error_code(status));
    json_write_string(json, "message", detail.message);
    json_close_object(json);
    reply_close(exchange, status, &text);
}

bool body_string(const char **out, const Json *object, const char *key, bool is_required, Error *err) {
    const Json *member = json_member(object, key);
    if (!member || member->type == JSON_NULL)
        return !is_required || json_fail(err, object->place, "\"%s\" is missing. Add it, as a string.", key);
    *out = member->string;
    return member->type == JSON_STRING || json_fail(err, member->place, "\"%s\" must be a string", key);
}

bool body_limits(Limits *limits, Exchange *exchange, Error *err) {
    const Json *given = json_member(exchange->json, "limits");
    const Limits highest = *limits;
    if (!given || given->type == JSON_NULL)
        return true;
    if (!limits_read_json(limits, given, &exchange->arena, err))
        return false;
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++)
        if (highest.of[limit] > 0 && limits->of[limit] > highest.of[limit])
            return json_fail(err, json_member(given, limit_key(limit))->place,
                             "%s may be at most %.15g here. Only the server's %s can raise it.",
                             limit_key(limit), highest.of[limit], limit_option(limit));
    return true;
}

bool exchange_is_given_up(Exchange *exchange) {
    if (exchange->server->is_giving_up)
        reply_error(exchange, HTTP_UNAVAILABLE, "the server had to stop before this was done.");
    else if (poll(&(struct pollfd){exchange->socket, POLLRDHUP}, 1, 0) > 0)
        reply_error(exchange, HTTP_CLIENT_GONE, "the client closed its side of the connection.");
    return exchange->reply.status != 0;
}
