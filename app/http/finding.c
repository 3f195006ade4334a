/* The routes that search the project. A path in a request is only ever looked up in the index. */
#include <stdlib.h>

#include "app/http/routes.h"
#include "base/path.h"
#include "report/commands/hits.h"
#include "runner/sandbox/call.h"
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
    if (find(&result, exchange, request)) {
        JsonText text;
        json_write_search(reply_open(&text), &result);
        reply_close(exchange, HTTP_OK, &text);
    }
    return true;
}

bool answer_source(Exchange *exchange, Error *err) {
    SearchRequest request = {SEARCH_AT_PLACE, "", .limit = 1};
    SearchResult result;
    if (!read_place(&request, pair_value(exchange->parameters, "path"),
                    pair_value(exchange->parameters, "line"), err))
        return false;
    if (find(&result, exchange, request)) {
        const Hit *hit = result.hits.items;
        JsonText text;
        json_write_hit(reply_open(&text), hit);
        json_write_number(&text.writer, "source_line", hit->facts.text_line);
        json_write_text(&text.writer, "source", hit->source);
        reply_close(exchange, HTTP_OK, &text);
    }
    return true;
}

bool answer_search_run(Exchange *exchange, Error *err) {
    const ServerOptions *options = exchange->server->options;
    const Json *line = json_member(exchange->json, "line");
    const char *path = NULL, *expression = NULL;
    const char *line_text =
        line && line->type == JSON_NUMBER ? arena_printf(&exchange->arena, "%.15g", line->number) : "";
    Job job = options->job;
    SearchRequest request = {SEARCH_AT_PLACE, "", .limit = 1};
    SearchResult result;
    if (!body_string(&path, exchange->json, "path", true, err) ||
        !read_place(&request, path, line_text, err) ||
        !body_string(&expression, exchange->json, "call", true, err) ||
        !body_limits(&job.steps[STEP_RUN].limits, exchange, err))
        return false;
    if (!find(&result, exchange, request))
        return true;
    const Hit *hit = result.hits.items;
    if (!job_set_call(&job, &(Call){options->top, hit->path, hit->language, hit->qualified_name, expression},
                      &exchange->arena, err))
        return false;
    reply_with_run(exchange, &job, -1);
    return true;
}
