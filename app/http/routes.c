#include "app/http/routes.h"

#include "base/hash.h"

extern const char *const embedded_console_html, *const embedded_docs_html, *const embedded_openapi_json;

static bool answer_health(Exchange *exchange, Error *err) {
    JsonText text;
    (void)err;
    json_write_string(reply_open(&text), "status", "ok");
    reply_close(exchange, HTTP_OK, &text);
    return true;
}

static bool answer_file(Exchange *exchange, Error *err) {
    const char *pattern = exchange->route->pattern;
    (void)err;
    if (str_ends(str_of(pattern), ".json"))
        reply_with(exchange, HTTP_OK, "application/json", str_of(embedded_openapi_json));
    else
        reply_with(exchange, HTTP_OK, HTML_TYPE,
                   str_of(pattern[1] ? embedded_docs_html : embedded_console_html));
    return true;
}

enum { OPEN = ROUTE_IS_PUBLIC | ROUTE_IS_QUICK };

static const Route routes[] = {
    {"POST", "/v1/execute", 0, "language code stdin limits", answer_execute},
    {"POST", "/v1/sessions", 0, "language limits project", answer_session_create},
    {"GET", "/v1/sessions", ROUTE_IS_QUICK, NULL, answer_session_list},
    {"DELETE", "/v1/sessions/{id}", ROUTE_IS_QUICK, NULL, answer_session_delete},
    {"POST", "/v1/sessions/{id}/execute", ROUTE_TAKES_TURNS, "code limits", answer_session_execute},
    {"POST", "/v1/sessions/{id}/interrupt", ROUTE_IS_QUICK, NULL, answer_session_interrupt},
    {"POST", "/v1/analyze", 0, "files config", answer_analyze},
    {"GET", "/v1/search", ROUTE_TAKES_TURNS, NULL, answer_search},
    {"GET", "/v1/source", 0, NULL, answer_source},
    {"POST", "/v1/search/run", 0, "path line name content query call limits", answer_search_run},
    {"GET", "/v1/dashboard", ROUTE_TAKES_TURNS, NULL, answer_dashboard},
    {"GET", "/health", OPEN, NULL, answer_health},
    {"GET", "/metrics", OPEN, NULL, answer_metrics},
    {"GET", "/openapi.json", OPEN, NULL, answer_file},
    {"GET", "/docs", OPEN, NULL, answer_file},
    {"GET", "/", OPEN, NULL, answer_file},
};

static bool pattern_fits(Str pattern, Str path, Str *id) {
    Str wanted, given;
    while (str_split(&pattern, '/', &wanted)) {
        if (!str_split(&path, '/', &given))
            return false;
        if (str_is(wanted, "{id}"))
            *id = given;
        else if (!str_equal(wanted, given))
            return false;
    }
    return path.size == 0;
}

bool route_find(Exchange *exchange) {
    const char *method = strcmp(exchange->method, "HEAD") == 0 ? "GET" : exchange->method;
    Buffer methods = {.arena = &exchange->arena};
    for (const Route *route = routes; route < routes + COUNT(routes); route++) {
        Str id = {"", 0};
        if (!pattern_fits(str_of(route->pattern), str_of(exchange->path), &id))
            continue;
        exchange->route = route;
        exchange->id = str_copy(&exchange->arena, id);
        if (strcmp(route->method, method) == 0)
            return true;
        buffer_printf(&methods, "%s%s", methods.size ? ", " : "", route->method);
    }
    if (!exchange->route)
        return refuse(exchange, HTTP_NOT_FOUND, "there is no such route. /docs lists them.");
    reply_error(exchange, HTTP_METHOD_NOT_ALLOWED, "this route takes %s.", buffer_str(&methods).data);
    exchange->reply.allowed_methods = methods.data;
    return false;
}

uint64_t route_lane(const Exchange *exchange) {
    const Route *route = exchange->route;
    return route->flags & ROUTE_TAKES_TURNS ? hash_mix(hash_str(str_of(exchange->id)), route - routes) | 1
                                            : 0;
}

static bool read_body(Exchange *exchange, Error *err) {
    Arena *arena = &exchange->arena;
    StringList keys = {0};
    for (Str rest = str_of(exchange->route->keys), key; str_split(&rest, ' ', &key);)
        array_push(arena, keys, str_copy(arena, key));
    if (str_trim(buffer_str(&exchange->body)).size == 0)
        return fail(err, "the body is empty. Send a JSON object; /docs has examples.");
    return json_parse_strict(&exchange->json, buffer_str(&exchange->body), "body", arena, err) &&
           json_expect(exchange->json, JSON_OBJECT, "the body", err) &&
           json_expect_keys(exchange->json, keys.items, keys.count, err);
}

void route_answer(Exchange *exchange) {
    Error err;
    if ((exchange->route->keys && !read_body(exchange, &err)) || !exchange->route->answer(exchange, &err))
        reply_error(exchange, HTTP_BAD_REQUEST, "%s", err.message);
}
