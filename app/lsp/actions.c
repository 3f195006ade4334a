/* What can be done about a finding: correct it, suppress it, or read its rule's page. */
#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/lsp/state.h"
#include "base/encoding.h"
#include "base/path.h"
#include "report/entries.h"
#include "report/rule_pages.h"
#include "rules/rules.h"
#include "runner/fix/fixers.h"

enum { MOST_FINDINGS = 20, MESSAGE_INFORMATION = 3 };

typedef struct {
    Server *server;
    const Document *document;
    const ReviewFile *file;
    Lines lines;
    JsonWriter *json;
} Offer;

static void start_action(const Offer *offer, const Finding *finding, const char *title) {
    json_open_object(offer->json, NULL);
    json_write_string(offer->json, "title", title);
    json_write_string(offer->json, "kind", "quickfix");
    json_open_list(offer->json, "diagnostics");
    diagnostic_write(offer->json, offer->server, offer->document, finding);
    json_close_list(offer->json);
}

static void end_with_edit(const Offer *offer, Span span, Str text) {
    JsonWriter *json = offer->json;
    json_open_object(json, "edit");
    json_open_object(json, "changes");
    json_open_list(json, offer->document->uri);
    json_open_object(json, NULL);
    range_write(json, "range", lines_position(&offer->lines, span.start),
                lines_position(&offer->lines, span.end));
    json_write_text(json, "newText", text);
    json_close_object(json);
    json_close_list(json);
    json_close_object(json);
    json_close_object(json);
    json_close_object(json);
}

/* The whole lines that differ, so that no edit starts inside a character or a line end. */
static void end_with_difference(const Offer *offer, Str after) {
    Str before = offer->lines.text;
    size_t start = 0, tail = 0, most = min_size(before.size, after.size);
    while (start < most && before.data[start] == after.data[start])
        start++;
    while (start && before.data[start - 1] != '\n')
        start--;
    while (start + tail < most && before.data[before.size - 1 - tail] == after.data[after.size - 1 - tail])
        tail++;
    while (tail && tail < before.size && before.data[before.size - 1 - tail] != '\n')
        tail--;
    end_with_edit(offer, (Span){(uint32_t)start, (uint32_t)(before.size - tail)},
                  str_slice(after, start, after.size - tail));
}

static void offer_fix(const Offer *offer, const Finding *finding) {
    const Document *document = offer->document;
    Arena *arena = &offer->server->scratch;
    Proposal proposal = {{.top = document->folder->live.top, .here = ""}, .arena = arena};
    Version typed = {.bytes = document->text, .mode = MODE_PLAIN};
    array_push(arena, proposal.tree.edits,
               (FileEdit){.path = document->path, .before = typed, .after = typed});
    if (!correct_bugs(&proposal, document->path, finding, 1))
        remove_dead_code(&proposal, document->path, finding, 1);
    if (!proposal.changes.count)
        return;
    Str change = str_from(str_of(proposal.changes.items[0]), strlen(document->path));
    start_action(offer, finding,
                 arena_printf(arena, "Fix%.*s", STR_ARG(str_from(change, str_find(change, ": ")))));
    json_write_bool(offer->json, "isPreferred", true);
    end_with_difference(offer, proposal.tree.edits.items[0].after.bytes);
}

static void offer_suppression(const Offer *offer, const Finding *finding) {
    Arena *arena = &offer->server->scratch;
    Finding grave = *finding;
    const Finding *only = &grave;
    grave.severity = SEVERITY_ERROR;
    const char *comment = entry_suppression((Entry){{&only, 1}}, arena), *language = offer->file->language;
    /* A comment would break a notebook's JSON. */
    if (!comment || !language || offer->file->facts->cells.count)
        return;
    Str line = lines_text(
        &offer->lines,
        lines_place(&offer->lines, finding->start_line ? finding->start_line : finding->line, 1).line);
    uint32_t start = (uint32_t)(line.data - offer->lines.text.data);
    start_action(offer, finding, arena_printf(arena, "Suppress %s here, with a reason", finding->rule->id));
    end_with_edit(offer, (Span){start, start},
                  str_of(arena_printf(arena, "%.*s%s %s%s", (int)strspn(line.data, " \t"), line.data,
                                      str_in(str_of(language), "python ruby bash") ? "#" : "//", comment,
                                      str_contains(offer->lines.text, "\r\n") ? "\r\n" : "\n")));
}

static void offer_page(const Offer *offer, const Finding *finding) {
    const char *title = arena_printf(&offer->server->scratch, "Open the page of %s", finding->rule->id);
    start_action(offer, finding, title);
    json_open_object(offer->json, "command");
    json_write_string(offer->json, "title", title);
    json_write_string(offer->json, "command", SHOW_RULE_COMMAND);
    json_open_list(offer->json, "arguments");
    json_write_string(offer->json, NULL, finding->rule->id);
    json_close_list(offer->json);
    json_close_object(offer->json);
    json_close_object(offer->json);
}

static void offer_all(Offer *offer, Span lines) {
    const Review *review = offer->document->folder->live.review;
    offer->lines = lines_of(offer->document->text, offer->server->counts_bytes, &offer->server->scratch);
    for (size_t i = 0, offered = 0; i < review->findings.count && offered < MOST_FINDINGS; i++) {
        const Finding *finding = &review->findings.items[i];
        if (&review->files.items[finding->file] != offer->file || finding->state == STATE_SUPPRESSED ||
            !span_holds(lines, finding->line - 1))
            continue;
        offer_fix(offer, finding);
        offer_suppression(offer, finding);
        offer_page(offer, finding);
        offered++;
    }
}

bool answer_code_actions(Server *server, const Json *params, JsonWriter *json) {
    Position start, end;
    if (!position_read(&start, params, "range.start") || !position_read(&end, params, "range.end"))
        return false;
    Offer offer = {server, document_named(server, params), .json = json};
    offer.file = document_file(server, offer.document);
    json_open_list(json, "result");
    if (offer.file)
        offer_all(&offer, (Span){start.line, end.line + 1});
    json_close_list(json);
    return true;
}

static const char *page_of_rule(Server *server, const char *id) {
    const Rule *rule = builtin_rule_find(id);
    const Settings *settings = NULL;
    for (const Folder *folder = server->folders; !rule && folder; folder = folder->next) {
        settings = folder->live.review ? folder->live.review->settings : NULL;
        rule = settings ? registry_find(settings->registry, id) : NULL;
    }
    return rule
               ? arena_printf(&server->scratch, "# %s\n\n%s", id, rule_page(settings, rule, &server->scratch))
               : NULL;
}

/* NULL if it cannot be written. */
static const char *save_page(Server *server, const char *id, const char *page) {
    Arena *arena = &server->scratch;
    if (!server->pages)
        server->pages = mkdtemp(path_join(&server->arena, P_tmpdir, "assay-rules-XXXXXX"));
    const char *path = server->pages ? arena_printf(arena, "%s/%s.md", server->pages, path_name(id)) : NULL;
    return path && file_write(path, str_of(page), arena, &(Error){0}) ? path : NULL;
}

bool answer_command(Server *server, const Json *params, JsonWriter *json) {
    const Json *arguments = json_at(params, "arguments", JSON_ARRAY);
    const char *id = arguments ? json_string_at(arguments->first, "") : NULL,
               *page = id ? page_of_rule(server, id) : NULL;
    if (!page)
        return false;
    const char *path = server->shows_documents ? save_page(server, id, page) : NULL;
    RpcDraft draft;
    JsonWriter *call = path ? rpc_start_call(&draft, "window/showDocument",
                                             str_of(arena_printf(&server->scratch, "%zu", ++server->calls)))
                            : rpc_start_call(&draft, "window/showMessage", str_of(""));
    json_open_object(call, "params");
    if (path) {
        json_write_string(call, "uri", uri_of(path, &server->scratch));
        json_write_bool(call, "takeFocus", true);
    } else {
        json_write_number(call, "type", MESSAGE_INFORMATION);
        json_write_string(call, "message", page);
    }
    json_close_object(call);
    rpc_send(&server->rpc, &draft);
    json_write_string(json, "result", NULL);
    return true;
}

void pages_remove(Server *server) {
    DIR *listing = server->pages ? opendir(server->pages) : NULL;
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        unlinkat(dirfd(listing), entry->d_name, 0);
    closedir(listing);
    rmdir(server->pages);
}
