/* The routes that review. The files of a request exist only in memory, whatever their paths say. */
#include "app/http/routes.h"
#include "base/encoding.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/system.h"
#include "engine/dashboard/dashboard.h"
#include "engine/history/history.h"
#include "gates/config/rule_file.h"
#include "report/report.h"
#include <pthread.h>

#define INLINE_RULES "config"

enum { LONGEST_PATH = 1024 };

static bool stays_inside(const char *normal) {
    return normal[0] != '/' && strcmp(normal, "..") != 0 && !str_starts(str_of(normal), "../");
}

typedef struct {
    Exchange *exchange;
    Str inline_text; /* of INLINE_RULES, if it is not a file's name */
} RuleSource;

/* NULL alike for what is absent and what is outside, since a difference would tell what exists there. */
static const char *rule_file_inside(const char *top, const char *path, Arena *arena) {
    const char *real = stays_inside(path) ? file_real_path(path_join(arena, top, path), arena) : NULL;
    return real && path_below(top, real) && str_in(str_after_last(str_of(real), '.'), "json jsonc") ? real
                                                                                                    : NULL;
}

static bool read_rules(Str *out, void *context, const char *path, Error *err) {
    const RuleSource *source = context;
    Arena *arena = &source->exchange->arena;
    FileContents contents = {source->inline_text, source->inline_text.size};
    if (contents.size == 0 || strcmp(path, INLINE_RULES) != 0) {
        const char *real = rule_file_inside(source->exchange->server->options->top, path, arena);
        if (!real)
            return fail(err,
                        "a request can name only a JSON file inside the project, by its path from the top");
        int code = file_read(&contents, real, RULE_FILE_LIMIT, arena);
        if (code != 0)
            return fail(err, "%s", file_error_text(code));
    }
    *out = text_decode(contents.bytes, arena);
    return contents.size <= RULE_FILE_LIMIT ||
           fail(err, "it is larger than the limit of %d MB", RULE_FILE_LIMIT >> 20);
}

static bool read_config(ReviewRequest *request, RuleSource *source, Error *err) {
    const Json *config = json_member(source->exchange->json, "config");
    if (!config || config->type == JSON_NULL)
        return true;
    request->rule_reader = (RuleFileReader){read_rules, source};
    request->config = config->type == JSON_STRING ? config->string : INLINE_RULES;
    if (config->type == JSON_OBJECT)
        source->inline_text = config->text;
    return config->type == JSON_STRING || config->type == JSON_OBJECT ||
           json_fail(err, config->place, "\"config\" must be a rule file's object, or its name");
}

static bool read_file(SnapshotEntry *out, const Json *file, Map *seen, Error *err) {
    static const char *const keys[] = {"path", "content"};
    const char *path = NULL, *content = NULL;
    if (!json_expect(file, JSON_OBJECT, "a file", err) || !json_expect_keys(file, keys, COUNT(keys), err) ||
        !body_string(&path, file, "path", true, err) || !body_string(&content, file, "content", true, err))
        return false;
    path = strlen(path) <= LONGEST_PATH ? path_normalize(seen->arena, path) : "";
    if (!*path || !stays_inside(path))
        return json_fail(err, file->place,
                         "a path must be relative, stay inside the project and have at most %d bytes",
                         LONGEST_PATH);
    Str bytes = str_of(content);
    *out = (SnapshotEntry){.path = path, .buffer = arena_copy(seen->arena, &bytes, sizeof bytes)};
    return (*map_at(seen, hash_str(str_of(path))))++ == 0 ||
           json_fail(err, file->place, "%s is given twice. Send each file once.", path);
}

static bool read_files(ReviewRequest *request, Exchange *exchange, Error *err) {
    const Json *files = json_member(exchange->json, "files");
    Map seen = {.arena = &exchange->arena};
    if (!files || files->type != JSON_ARRAY || !files->first)
        return fail(err, "\"files\" must be a list of at least one {\"path\": ..., \"content\": ...}");
    for (const Json *file = files->first; file; file = file->next) {
        SnapshotEntry entry;
        if (!read_file(&entry, file, &seen, err))
            return false;
        array_push(&exchange->arena, request->buffers, entry);
    }
    return true;
}

static void reply_with_report(Exchange *exchange, const ReportFormat *format, const Review *review,
                              const ReportOptions *options) {
    JsonText text;
    format->write(json_text_open(&text)->stream, review, options);
    reply_with(exchange, HTTP_OK, format == &report_html ? HTML_TYPE : "application/json",
               json_text_close(&text, &exchange->arena));
}

/* A review takes about a hundred times its source in memory, so large ones take turns. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t has_room;
    size_t bytes;
} under_review = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};

static size_t take_room(const ReviewRequest *request) {
    enum { ROOM = 3 << 20, ALWAYS_FITS = 64 << 10 };
    size_t bytes = 0;
    for (size_t i = 0; i < request->buffers.count; i++)
        bytes += request->buffers.items[i].buffer->size;
    if (bytes <= ALWAYS_FITS)
        return 0;
    pthread_mutex_lock(&under_review.lock);
    while (under_review.bytes && under_review.bytes + bytes > ROOM)
        pthread_cond_wait(&under_review.has_room, &under_review.lock);
    under_review.bytes += bytes;
    pthread_mutex_unlock(&under_review.lock);
    return bytes;
}

static void give_room(size_t bytes) {
    if (bytes == 0)
        return;
    system_trim_heap(); /* The next review runs on another thread, with a heap of its own. */
    pthread_mutex_lock(&under_review.lock);
    under_review.bytes -= bytes;
    pthread_cond_broadcast(&under_review.has_room);
    pthread_mutex_unlock(&under_review.lock);
}

bool answer_analyze(Exchange *exchange, Error *err) {
    ReviewRequest request = exchange->server->options->review;
    RuleSource source = {exchange};
    Workspace workspace;
    const Review *review = NULL;
    request.no_cache = request.no_baseline = true;
    request.jobs = 1;
    if (!read_files(&request, exchange, err) || !read_config(&request, &source, err))
        return false;
    size_t room = take_room(&request);
    bool ok = workspace_open(&workspace, &request, err) && workspace_review(&review, &workspace, err);
    if (ok)
        reply_with_report(exchange, &report_json, review, &(ReportOptions){0});
    workspace_close(&workspace);
    give_room(room);
    return ok;
}

bool answer_dashboard(Exchange *exchange, Error *err) {
    ReviewRequest request = exchange->server->options->review;
    Workspace workspace;
    History history;
    const Review *review = NULL;
    Dashboard dashboard;
    if (workspace_open(&workspace, &request, err) &&
        history_measure(&history, &workspace, (Period){0}, err) &&
        workspace_review(&review, &workspace, err) &&
        dashboard_gather(&dashboard, review, &workspace, (DashboardRequest){&history}, err))
        reply_with_report(exchange, &report_html, &dashboard.review,
                          &(ReportOptions){.dashboard = &dashboard, .jobs = workspace.worker_count});
    else
        reply_error(exchange, HTTP_FAILED, "%s", err->message);
    workspace_close(&workspace);
    return true;
}
