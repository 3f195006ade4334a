/* The routes that search the project. A path in a request is only ever looked up in the index. */
#include <stdlib.h>

#include "app/http/routes.h"
#include "base/path.h"
#include "report/commands/hits.h"
#include "runner/sandbox/call.h"
#include "search/callee.h"
#include "search/search.h"

/* Sets the reply if it fails. */
static bool find(SearchResult *out, Exchange *exchange, SearchRequest request) {
    static const HttpStatus statuses[] = {[SEARCH_BAD_QUERY] = HTTP_BAD_REQUEST,
                                          [SEARCH_NO_SUCH_PLACE] = HTTP_NOT_FOUND,
                                          [SEARCH_FAILED] = HTTP_FAILED};
    Workspace workspace;
    Error err;
    request.path = request.path ? path_normalize(&exchange->arena, request.path) : NULL;
    SearchStatus status = workspace_open(&workspace, &exchange->server->options->review, &err)
                              ? search(out, &workspace, &request, &exchange->arena, &err)
                              : SEARCH_FAILED;
    workspace_close(&workspace);
    return status == SEARCH_DONE || refuse(exchange, statuses[status], "%s", err.message);
}

static bool read_count(size_t *out, const char *text, const char *name, size_t most, Error *err) {
    char *end = NULL;
    *out = strtoull(text, &end, 10);
    return (is_digit(text[0]) && !*end && *out >= 1 && *out <= most) ||
           fail(err, "%s takes a whole number from 1 to %zu.", name, most);
}

static bool read_identity(SearchRequest *request, const char *name, const char *content, Error *err) {
    char *end = NULL;
    request->name = name;
    request->content = content ? strtoull(content, &end, 16) : 0;
    return !content || (*content && !*end) || fail(err, "give the content as the hit has it.");
}

static bool read_place(SearchRequest *request, const char *path, const char *line_text, Error *err) {
    size_t line = 0;
    if (!path || !line_text)
        return fail(err, "give both a path and a line, as a hit has them.");
    if (!read_count(&line, line_text, "the line", UINT32_MAX, err))
        return false;
    request->path = path;
    request->line = (uint32_t)line;
    return true;
}

bool answer_search(Exchange *exchange, Error *err) {
    const char *query = pair_value(exchange->parameters, "q"),
               *like = pair_value(exchange->parameters, "like");
    const char *limit = pair_value(exchange->parameters, "limit");
    SearchRequest request = {like ? SEARCH_LIKE_PLACE : SEARCH_BY_QUERY, query ? query : "",
                             .limit = USUAL_HITS, .embedder = exchange->server->options->embedder};
    SearchResult result;
    if (limit && !read_count(&request.limit, limit, "limit", MOST_HITS, err))
        return false;
    if (like && !read_place(&request, str_copy(&exchange->arena, str_before_last(str_of(like), ':')),
                            str_after_last(str_of(like), ':').data, err))
        return fail(err, "like takes PATH:LINE, as in src/parser.c:120.");
    request.name = pair_value(exchange->parameters, "name");
    if (find(&result, exchange, request)) {
        JsonText text;
        json_write_search(reply_open(&text), &result);
        reply_close(exchange, HTTP_OK, &text);
    }
    return true;
}

static void write_call(JsonWriter *json, const Hit *hit, Arena *arena) {
    const char *note = call_obstacle(hit->path, hit->language, arena),
               *call = note ? NULL : hit_call(hit, arena);
    if (!note && !call)
        note = "It cannot be run, because no name leads to it from the top of its file.";
    else if (!note && hit->outer)
        note = arena_printf(arena, "It exists only while %s runs, so the call is to that.",
                            hit->outer->qualified_name);
    json_write_string(json, "call", call);
    json_write_string(json, "call_note", note);
}

bool answer_source(Exchange *exchange, Error *err) {
    SearchRequest request = {SEARCH_AT_PLACE, "", .limit = 1};
    SearchResult result;
    if (!read_place(&request, pair_value(exchange->parameters, "path"),
                    pair_value(exchange->parameters, "line"), err) ||
        !read_identity(&request, pair_value(exchange->parameters, "name"),
                       pair_value(exchange->parameters, "content"), err))
        return false;
    if (find(&result, exchange, request)) {
        const Hit *hit = result.hits.items;
        JsonText text;
        json_write_hit(reply_open(&text), hit);
        json_write_number(&text.writer, "source_line", hit->facts.text_line);
        json_write_text(&text.writer, "source", hit->source);
        json_write_bool(&text.writer, "changed",
                        request.content &&
                            (request.content != hit->facts.text_hash || request.line != hit->facts.line));
        write_call(&text.writer, hit, &exchange->arena);
        reply_close(exchange, HTTP_OK, &text);
    }
    return true;
}

static bool read_hit(SearchRequest *out, Exchange *exchange, Error *err) {
    const Json *line = json_member(exchange->json, "line");
    const char *path = NULL, *name = NULL, *content = NULL;
    const char *number =
        line && line->type == JSON_NUMBER ? arena_printf(&exchange->arena, "%.15g", line->number) : "";
    *out = (SearchRequest){SEARCH_AT_PLACE, "", .limit = 1};
    return body_string(&path, exchange->json, "path", true, err) && read_place(out, path, number, err) &&
           body_string(&name, exchange->json, "name", false, err) &&
           body_string(&content, exchange->json, "content", false, err) &&
           read_identity(out, name, content, err);
}

static bool read_target(SearchRequest *out, Exchange *exchange, Error *err) {
    *out = (SearchRequest){SEARCH_BY_QUERY, .limit = MOST_HITS};
    if (!body_string(&out->query, exchange->json, "query", false, err))
        return false;
    if (!out->query)
        return read_hit(out, exchange, err);
    return !json_member(exchange->json, "path") || fail(err, "give a query or a path, not both.");
}

/* The best that can be run. Sets the reply if there is none, or if it is not the one that the client saw. */
static const Hit *choose(Exchange *exchange, HitList hits, const SearchRequest *request) {
    const Hit *hit = hits.items;
    for (size_t i = hits.count; i-- > 0;)
        hit = call_obstacle(hits.items[i].path, hits.items[i].language, &exchange->arena) ? hit
                                                                                          : &hits.items[i];
    if (hits.count == 0)
        reply_error(exchange, HTTP_NOT_FOUND, "nothing was found, so nothing was run.");
    else if (request->content && request->content != hit->facts.text_hash)
        reply_error(exchange, HTTP_CONFLICT,
                    "%s has changed since it was found, so nothing was run. Read it again.", hit->path);
    return exchange->reply.status ? NULL : hit;
}

bool answer_search_run(Exchange *exchange, Error *err) {
    const ServerOptions *options = exchange->server->options;
    const char *expression = NULL;
    Job job = options->job;
    SearchRequest request;
    SearchResult result;
    if (!read_target(&request, exchange, err) ||
        !body_string(&expression, exchange->json, "call", true, err) ||
        !body_limits(&job.steps[STEP_RUN].limits, exchange, err))
        return false;
    const Hit *hit = find(&result, exchange, request) ? choose(exchange, result.hits, &request) : NULL;
    if (!hit)
        return true;
    if (!job_set_call(&job, &(Call){options->top, hit->path, hit->language, hit->qualified_name, expression},
                      &exchange->arena, err))
        return false;
    reply_with_run(exchange, &job, -1);
    return true;
}
