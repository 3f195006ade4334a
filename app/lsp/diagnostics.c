/* Findings as the protocol's diagnostics. */
#include <stdlib.h>

#include "app/lsp/state.h"
#include "base/encoding.h"
#include "base/path.h"
#include "engine/measure.h"
#include "report/entries.h"
#include "report/wording.h"

enum { LEVEL_ERROR = 1, LEVEL_WARNING, LEVEL_INFORMATION, LEVEL_HINT };
enum { MOST_CLOSED_FILES = 200, MOST_IN_FILE = 500 };

/* A file as the editor shows it. */
typedef struct {
    Server *server;
    const Folder *folder;
    const Document *document; /* NULL if it is not open */
    const char *uri;
    Lines lines;
    /* Where it is half typed: the lines at its start and at its end that the reviewed text has too. */
    uint32_t same_start, same_end, reviewed_lines;
} Page;

static void align(Page *page, Str reviewed, Arena *arena) {
    Lines old = lines_of(reviewed, false, arena);
    uint32_t count = (uint32_t)page->lines.line_starts.count, old_count = (uint32_t)old.line_starts.count;
    uint32_t most = (uint32_t)min_size(count, old_count);
    page->reviewed_lines = old_count;
    while (page->same_start < most &&
           str_equal(lines_text(&old, page->same_start), lines_text(&page->lines, page->same_start)))
        page->same_start++;
    while (page->same_start + page->same_end < most &&
           str_equal(lines_text(&old, old_count - 1 - page->same_end),
                     lines_text(&page->lines, count - 1 - page->same_end)))
        page->same_end++;
}

static const char *uri_in(Server *server, const Folder *folder, const char *path) {
    const Document *document = document_at(server, folder, path);
    return document ? document->uri
                    : uri_of(path_join(&server->scratch, folder->live.top, path), &server->scratch);
}

static Page page_of(Server *server, const Folder *folder, const char *path) {
    Arena *arena = &server->scratch;
    Page page = {server, folder, document_at(server, folder, path), uri_in(server, folder, path)};
    FileContents contents = {{"", 0}};
    if (!page.document)
        file_read(&contents, path_join(arena, folder->live.top, path),
                  (size_t)SOURCE_SIZE_LIMIT_MB * MEGABYTE, arena);
    page.lines = lines_of(page.document ? page.document->text : text_decode(contents.bytes, arena),
                          server->counts_bytes, arena);
    if (page.document && page.document->broken_line)
        align(&page, page.document->reviewed, arena);
    return page;
}

static uint32_t line_now(const Page *page, uint32_t line) {
    bool has_moved = page->reviewed_lines && line + page->same_end > page->reviewed_lines;
    return has_moved ? line + (uint32_t)page->lines.line_starts.count - page->reviewed_lines : line;
}

/* Without a known end it is the rest of the line: a whole function underlined would hide all else. */
static void write_range(JsonWriter *json, const Page *page, const Finding *finding) {
    uint32_t line = line_now(page, finding->line);
    bool has_end = finding->end_line == finding->line && finding->end_column > finding->column;
    range_write(json, "range", lines_place(&page->lines, line, finding->column),
                lines_place(&page->lines, line, has_end ? finding->end_column : UINT32_MAX));
}

static void write_related(JsonWriter *json, const Page *page, Related place) {
    Position start = {(uint32_t)max_size(place.line, 1) - 1, 0};
    json_open_object(json, NULL);
    json_open_object(json, "location");
    json_write_string(json, "uri", uri_in(page->server, page->folder, place.path));
    range_write(json, "range", start, start);
    json_close_object(json);
    json_write_string(json, "message", place.message);
    json_close_object(json);
}

static void write_all_related(JsonWriter *json, const Page *page, const Finding *finding) {
    RelatedList places = related_places(page->folder->live.review, finding, &page->server->scratch);
    json_open_list(json, "relatedInformation");
    for (size_t i = 0; i < places.count; i++)
        write_related(json, page, places.items[i]);
    json_close_list(json);
}

static void write_finding(JsonWriter *json, const Page *page, const Finding *finding) {
    static const int levels[] = {[SEVERITY_NOTE] = LEVEL_INFORMATION,
                                 [SEVERITY_WARNING] = LEVEL_WARNING,
                                 [SEVERITY_ERROR] = LEVEL_ERROR};
    Arena *arena = &page->server->scratch;
    const char *advice = finding->remedy ? extraction_sentence(finding, arena) : NULL;
    json_open_object(json, NULL);
    write_range(json, page, finding);
    json_write_number(json, "severity", finding_counts(finding) ? levels[finding->severity] : LEVEL_HINT);
    json_write_string(json, "code", finding->rule->id);
    json_write_string(json, "source", "assay");
    json_write_string(json, "message",
                      advice ? arena_printf(arena, "%s\n%s", finding->message, advice) : finding->message);
    write_all_related(json, page, finding);
    json_close_object(json);
}

void diagnostic_write(JsonWriter *json, Server *server, const Document *document, const Finding *finding) {
    Page page = page_of(server, document->folder, document->path);
    write_finding(json, &page, finding);
}

typedef struct {
    const char *message; /* NULL for none */
    const char *code;
    uint32_t line;
    int level;
} Notice;

static void write_notice(JsonWriter *json, const Page *page, Notice notice) {
    json_open_object(json, NULL);
    write_range(json, page, &(Finding){.line = notice.line});
    json_write_number(json, "severity", notice.level);
    json_write_string(json, "code", notice.code);
    json_write_string(json, "source", "assay");
    json_write_string(json, "message", notice.message);
    json_close_object(json);
}

typedef struct {
    Server *server;
    Folder *folder;
    Map earlier; /* from the hash of a URI to its position, from 1, in `before` */
    Publication *before;
    Arena arena;
} Round;

static JsonWriter *start_publication(RpcDraft *draft, const char *uri, const Document *document) {
    JsonWriter *json = rpc_start_call(draft, "textDocument/publishDiagnostics", str_of(""));
    json_open_object(json, "params");
    json_write_string(json, "uri", uri);
    if (document)
        json_write_number(json, "version", document->version);
    json_open_list(json, "diagnostics");
    return json;
}

static void end_publication(RpcDraft *draft) {
    json_close_list(&draft->json);
    json_close_object(&draft->json);
    fflush(draft->json.stream);
}

static void publish(Round *round, const char *path, FindingList findings, Notice notice) {
    Page page = page_of(round->server, round->folder, path);
    RpcDraft draft;
    JsonWriter *json = start_publication(&draft, page.uri, page.document);
    for (size_t i = 0, shown = 0; i < findings.count && shown < MOST_IN_FILE; i++)
        if (finding_counts(&findings.items[i]) || (page.document && findings.items[i].state == STATE_OLD)) {
            write_finding(json, &page, &findings.items[i]);
            shown++;
        }
    if (notice.message)
        write_notice(json, &page, notice);
    end_publication(&draft);
    Publication now = {str_copy(&round->arena, str_of(page.uri)), hash_str((Str){draft.text, draft.size})};
    array_push(&round->arena, round->folder->published, now);
    uint32_t *position = map_at(&round->earlier, hash_str(str_of(page.uri)));
    if (*position && round->before[*position - 1].hash == now.hash)
        rpc_discard(&draft);
    else
        rpc_send(&round->server->rpc, &draft);
    *position = 0;
}

static FindingList findings_from(const Review *review, size_t first) {
    FindingList run = {review->findings.items + first};
    while (first + run.count < review->findings.count &&
           strcmp(run.items[run.count].path, run.items->path) == 0)
        run.count++;
    return run;
}

static FindingList findings_in(const Review *review, const char *path) {
    for (size_t i = 0; i < review->findings.count; i++)
        if (strcmp(review->findings.items[i].path, path) == 0)
            return findings_from(review, i);
    return (FindingList){0};
}

/* Without a base all is new, and only a bug is worth a file that nobody has opened. */
static bool is_news(const Review *review, FindingList findings) {
    for (size_t i = 0; i < findings.count; i++)
        if (finding_counts(&findings.items[i]) &&
            (review->change_name || findings.items[i].rule->category == CATEGORY_BUG))
            return true;
    return false;
}

static void publish_review(Round *round, const Review *review) {
    for (const Document *document = round->server->documents; document; document = document->next) {
        Notice notice = {document->broken_line
                             ? "This does not parse yet, so the findings are those of the last whole text."
                             : NULL,
                         "syntax-error", document->broken_line, LEVEL_HINT};
        if (document->folder == round->folder)
            publish(round, document->path, findings_in(review, document->path), notice);
    }
    for (size_t first = 0, files = 0; first < review->findings.count && files < MOST_CLOSED_FILES;) {
        FindingList own = findings_from(review, first);
        first += own.count;
        if (!is_news(review, own) || document_at(round->server, round->folder, own.items->path))
            continue;
        publish(round, own.items->path, own, (Notice){0});
        files++;
    }
}

/* No document may look clean for want of a review. */
static void publish_problem(Round *round, const char *problem) {
    const char *place = strstr(problem, RULE_FILE_NAME ":");
    if (place)
        publish(round, RULE_FILE_NAME, (FindingList){0},
                (Notice){problem, "rule-file",
                         (uint32_t)strtoul(place + strlen(RULE_FILE_NAME ":"), NULL, 10), LEVEL_ERROR});
    Notice notice = {arena_printf(&round->server->scratch, "Not reviewed: %s", problem), "unreviewed-file", 1,
                     LEVEL_WARNING};
    for (const Document *document = round->server->documents; document; document = document->next)
        if (document->folder == round->folder && !(place && strcmp(document->path, RULE_FILE_NAME) == 0))
            publish(round, document->path, (FindingList){0}, notice);
}

void diagnostics_publish(Server *server, Folder *folder, const char *problem) {
    Round round = {server, folder, {.arena = &server->scratch}, folder->published.items};
    size_t count = folder->published.count;
    for (size_t i = 0; i < count; i++)
        *map_at(&round.earlier, hash_str(str_of(round.before[i].uri))) = (uint32_t)i + 1;
    folder->published.items = NULL;
    folder->published.count = folder->published.capacity = 0;
    if (problem)
        publish_problem(&round, problem);
    else if (folder->live.review)
        publish_review(&round, folder->live.review);
    for (size_t i = 0; i < count; i++) {
        if (!map_get(&round.earlier, hash_str(str_of(round.before[i].uri))))
            continue;
        RpcDraft draft;
        start_publication(&draft, round.before[i].uri, NULL);
        end_publication(&draft);
        rpc_send(&server->rpc, &draft);
    }
    arena_free(&folder->published_arena);
    folder->published_arena = round.arena;
}
