/* The open documents, and the projects that they belong to. */
#include <stdlib.h>

#include "app/lsp/state.h"
#include "base/path.h"

static Str owned(Str first, Str second, Str third) {
    char *data = memory_alloc(first.size + second.size + third.size + 1);
    char *end = mempcpy(mempcpy(mempcpy(data, first.data, first.size), second.data, second.size), third.data,
                        third.size);
    *end = '\0';
    return (Str){data, (size_t)(end - data)};
}

static void replace(Str *text, Str by) {
    free((char *)text->data);
    *text = by;
}

static Str copy_of(Str text) {
    return owned(text, str_of(""), str_of(""));
}

Document *document_named(const Server *server, const Json *params) {
    const char *uri = json_string_at(params, "textDocument.uri");
    Document *document = uri ? server->documents : NULL;
    while (document && strcmp(document->uri, uri) != 0)
        document = document->next;
    return document;
}

Document *document_at(const Server *server, const Folder *folder, const char *path) {
    Document *document = server->documents;
    while (document && (document->folder != folder || (path && strcmp(document->path, path) != 0)))
        document = document->next;
    return document;
}

/* Its Git work tree, else the innermost workspace folder that holds it, else NULL. */
static const char *top_of(Server *server, const char *file) {
    Repository *repository = repository_find(path_parent(&server->scratch, file), &server->scratch);
    const char *top = repository ? repository_paths(repository)->top : NULL;
    for (size_t i = 0; !repository && i < server->roots.count; i++)
        if (path_below(server->roots.items[i], file) && (!top || path_below(top, server->roots.items[i])))
            top = server->roots.items[i];
    repository_close(repository);
    return top;
}

/* A stray file may lie among any number of strangers, so it is reviewed by itself. */
static void join_folder(Server *server, Document *document) {
    const char *project = top_of(server, document->file),
               *top = project ? project : path_parent(&server->scratch, document->file);
    Folder *folder = server->folders;
    while (folder && (strcmp(folder->live.top, top) != 0 || folder->live.reads_only_buffers != !project))
        folder = folder->next;
    if (!folder) {
        folder = memory_alloc(sizeof *folder);
        *folder = (Folder){.next = server->folders};
        live_start(&folder->live, str_copy(&folder->arena, str_of(top)), &server->request, !project);
        server->folders = folder;
    }
    document->folder = folder;
    document->path = path_below(top, document->file);
    folder->needs_review = document->is_edited = true;
}

static void leave_folder(Server *server, Document *document) {
    Folder *folder = document->folder, **link = &server->folders;
    document->folder = NULL;
    folder->needs_review = true;
    if (document_at(server, folder, NULL))
        return;
    while (*link != folder)
        link = &(*link)->next;
    *link = folder->next;
    live_close(&folder->live);
    diagnostics_publish(server, folder, NULL);
    arena_free(&folder->published_arena);
    arena_free(&folder->arena);
    free(folder);
}

static void forget(Server *server, Document *document) {
    Document **link = &server->documents;
    while (*link != document)
        link = &(*link)->next;
    *link = document->next;
    leave_folder(server, document);
    free((char *)document->text.data);
    free((char *)document->reviewed.data);
    arena_free(&document->arena);
    free(document);
}

static void note_edit(Document *document, const Json *params) {
    const Json *version = json_at(params, "textDocument.version", JSON_NUMBER);
    document->version = version ? version->number : document->version;
    document->folder->needs_review = document->is_edited = true;
}

bool document_open(Server *server, const Json *params, JsonWriter *json) {
    const char *uri = json_string_at(params, "textDocument.uri"), *file = uri_path(uri, &server->scratch),
               *text = json_string_at(params, "textDocument.text");
    document_close(server, params, json);
    if (!file || !text)
        return false;
    Document *document = memory_alloc(sizeof *document);
    *document =
        (Document){.text = copy_of(str_of(text)), .parse_errors = UINT32_MAX, .next = server->documents};
    document->uri = str_copy(&document->arena, str_of(uri));
    document->file = str_copy(&document->arena, str_of(file));
    server->documents = document;
    join_folder(server, document);
    note_edit(document, params);
    return true;
}

static void apply_change(Document *document, const Json *change, bool counts_bytes) {
    const char *text = json_string_at(change, "text");
    if (!text)
        return;
    Span span = {0, (uint32_t)document->text.size};
    Position start, end;
    if (position_read(&start, change, "range.start") && position_read(&end, change, "range.end")) {
        Arena scratch = {0};
        Lines lines = lines_of(document->text, counts_bytes, &scratch);
        span.start = (uint32_t)lines_offset(&lines, start);
        span.end = (uint32_t)max_size(span.start, lines_offset(&lines, end));
        arena_free(&scratch);
    }
    replace(&document->text, owned(str_slice(document->text, 0, span.start), str_of(text),
                                   str_from(document->text, span.end)));
}

bool document_change(Server *server, const Json *params, JsonWriter *json) {
    (void)json;
    Document *document = document_named(server, params);
    const Json *changes = json_at(params, "contentChanges", JSON_ARRAY);
    if (!document || !changes)
        return false;
    for (const Json *change = changes->first; change; change = change->next)
        apply_change(document, change, server->counts_bytes);
    note_edit(document, params);
    return true;
}

/* What is saved is meant, and is reviewed however it parses. */
bool document_save(Server *server, const Json *params, JsonWriter *json) {
    (void)json;
    Document *document = document_named(server, params);
    if (document) {
        document->parse_errors = UINT32_MAX;
        note_edit(document, params);
    }
    return document != NULL;
}

bool document_close(Server *server, const Json *params, JsonWriter *json) {
    (void)json;
    Document *document = document_named(server, params);
    if (document)
        forget(server, document);
    return document != NULL;
}

void documents_close_all(Server *server) {
    for (Folder *folder = server->folders; folder; folder = folder->next)
        folder->published.count = 0;
    while (server->documents)
        forget(server, server->documents);
}

static const char *root_of(Server *server, const char *uri) {
    const char *path = uri_path(uri, &server->scratch);
    return path ? file_real_path(path, &server->arena) : NULL;
}

void root_add(Server *server, const char *uri) {
    const char *root = root_of(server, uri);
    if (root)
        array_push(&server->arena, server->roots, root);
}

static void root_remove(Server *server, const char *uri) {
    const char *root = root_of(server, uri);
    for (size_t i = root ? server->roots.count : 0; i-- > 0;)
        if (strcmp(server->roots.items[i], root) == 0)
            server->roots.items[i] = server->roots.items[--server->roots.count];
}

bool roots_change(Server *server, const Json *params, JsonWriter *json) {
    (void)json;
    const Json *removed = json_at(params, "event.removed", JSON_ARRAY),
               *added = json_at(params, "event.added", JSON_ARRAY);
    for (const Json *root = removed ? removed->first : NULL; root; root = root->next)
        root_remove(server, json_string_at(root, "uri"));
    for (const Json *root = added ? added->first : NULL; root; root = root->next)
        root_add(server, json_string_at(root, "uri"));
    for (Document *document = server->documents; document; document = document->next)
        leave_folder(server, document);
    for (Document *document = server->documents; document; document = document->next)
        join_folder(server, document);
    return true;
}

static void choose_text(Server *server, Document *document) {
    const Facts *facts =
        live_facts(&document->folder->live, (SnapshotEntry){document->path, .buffer = &document->text},
                   &server->scratch);
    bool is_half_typed = facts && facts->file.parse_errors > document->parse_errors;
    document->broken_line = is_half_typed ? (uint32_t)max_size(facts->file.first_error_line, 1) : 0;
    document->is_edited = false;
    if (is_half_typed)
        return;
    replace(&document->reviewed, copy_of(document->text));
    document->parse_errors = facts ? facts->file.parse_errors : UINT32_MAX;
}

/* The rules are those that are saved. */
static SnapshotEntryList buffers_of(Server *server, const Folder *folder) {
    SnapshotEntryList buffers = {0};
    for (Document *document = server->documents; document; document = document->next) {
        if (document->folder != folder)
            continue;
        if (document->is_edited)
            choose_text(server, document);
        if (strcmp(document->path, RULE_FILE_NAME) != 0)
            array_push(&server->scratch, buffers,
                       (SnapshotEntry){document->path, .buffer = &document->reviewed});
    }
    return buffers;
}

void folder_refresh(Server *server, Folder *folder) {
    if (!live_is_stale(&folder->live) && !folder->needs_review)
        return;
    Error err;
    bool is_ready = live_prepare(&folder->live, &err);
    SnapshotEntryList buffers = buffers_of(server, folder);
    bool ok = is_ready && live_review(&folder->live, buffers, &err);
    folder->needs_review = !ok && strcmp(err.message, REVIEW_CANCELLED) == 0;
    if (!folder->needs_review)
        diagnostics_publish(server, folder, ok ? NULL : err.message);
}

const ReviewFile *document_file(Server *server, const Document *document) {
    if (!document)
        return NULL;
    Observer *observer = &document->folder->live.request.observer;
    observer->is_cancelled = NULL;
    folder_refresh(server, document->folder);
    *observer = server->request.observer;
    const Review *review = document->broken_line ? NULL : document->folder->live.review;
    for (size_t i = 0; review && i < review->files.count; i++)
        if (strcmp(review->files.items[i].project_path, document->path) == 0)
            return &review->files.items[i];
    return NULL;
}
