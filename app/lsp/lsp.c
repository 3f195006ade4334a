/* The server's life: it handles all messages that have arrived, then reviews what they changed. */
#include "app/lsp/lsp.h"

#include <poll.h>
#include <unistd.h>

#include "app/lsp/state.h"
#include "base/system.h"

typedef enum { STARTING, SERVING, SHUT_DOWN } Phase;

typedef struct {
    Server server;
    Phase phase;
    bool has_exited;
    int client; /* readable once the client's process has ended; -1 if it is not known */
} Session;

static const char capabilities[] =
    "{\"positionEncoding\": \"%s\", \"textDocumentSync\": {\"openClose\": true, \"change\": 2, \"save\": {}}, "
    "\"hoverProvider\": true, \"inlayHintProvider\": true, \"codeActionProvider\": {\"codeActionKinds\": [\"quickfix\"]}, "
    "\"executeCommandProvider\": {\"commands\": [\"" SHOW_RULE_COMMAND "\"]}, "
    "\"workspace\": {\"workspaceFolders\": {\"supported\": true, \"changeNotifications\": true}}}";

static bool offers_utf8(const Json *params) {
    const Json *encodings = json_at(params, "capabilities.general.positionEncodings", JSON_ARRAY);
    for (const Json *name = encodings ? encodings->first : NULL; name; name = name->next)
        if (name->type == JSON_STRING && strcmp(name->string, "utf-8") == 0)
            return true;
    return false;
}

static bool initialize(Server *server, const Json *params, JsonWriter *json) {
    Session *session = (Session *)server;
    const Json *folders = json_at(params, "workspaceFolders", JSON_ARRAY),
               *process = json_at(params, "processId", JSON_NUMBER),
               *shows = json_at(params, "capabilities.window.showDocument.support", JSON_BOOLEAN);
    for (const Json *folder = folders ? folders->first : NULL; folder; folder = folder->next)
        root_add(server, json_string_at(folder, "uri"));
    if (!server->roots.count)
        root_add(server, json_string_at(params, "rootUri"));
    if (process && process->number > 0 && process->number < INT32_MAX)
        session->client = system_watch_process((pid_t)process->number);
    server->counts_bytes = offers_utf8(params);
    server->shows_documents = shows && shows->number;
    session->phase = SERVING;
    json_open_object(json, "result");
    json_write_document(
        json, "capabilities",
        str_of(arena_printf(&server->scratch, capabilities, server->counts_bytes ? "utf-8" : "utf-16")));
    json_write_document(json, "serverInfo",
                        str_of("{\"name\": \"assay\", \"version\": \"" ASSAY_VERSION "\"}"));
    json_close_object(json);
    return true;
}

static bool shut_down(Server *server, const Json *params, JsonWriter *json) {
    (void)params;
    ((Session *)server)->phase = SHUT_DOWN;
    documents_close_all(server);
    json_write_string(json, "result", NULL);
    return true;
}

/* For a client that watches files too, as where the system's limit on watches was reached. */
static bool note_disk_change(Server *server, const Json *params, JsonWriter *json) {
    (void)params, (void)json;
    for (Folder *folder = server->folders; folder; folder = folder->next)
        folder->live.is_stale = true;
    return true;
}

typedef struct {
    const char *name;
    Handler *handle;
    bool is_request;
} Method;

static const Method methods[] = {
    {"initialize", initialize, true},
    {"shutdown", shut_down, true},
    {"textDocument/didOpen", document_open},
    {"textDocument/didChange", document_change},
    {"textDocument/didSave", document_save},
    {"textDocument/didClose", document_close},
    {"textDocument/hover", answer_hover, true},
    {"textDocument/inlayHint", answer_inlay_hints, true},
    {"textDocument/codeAction", answer_code_actions, true},
    {"workspace/executeCommand", answer_command, true},
    {"workspace/didChangeWorkspaceFolders", roots_change},
    {"workspace/didChangeWatchedFiles", note_disk_change},
};

static const Method *method_of(RpcMessage message) {
    for (size_t i = 0; i < COUNT(methods); i++)
        if (strcmp(methods[i].name, message.method) == 0 && methods[i].is_request == (message.id.size > 0))
            return &methods[i];
    return NULL;
}

static void call(Server *server, const Method *method, RpcMessage message) {
    RpcDraft draft;
    bool ok = method->handle(server, message.params, rpc_start_reply(&draft, message.id));
    if (ok && method->is_request) {
        rpc_send(&server->rpc, &draft);
        return;
    }
    rpc_discard(&draft);
    rpc_refuse(&server->rpc, message.id, RPC_INVALID_PARAMS, "a parameter is missing or wrong");
}

static void dispatch(Session *session, RpcMessage message) {
    Rpc *rpc = &session->server.rpc;
    const Method *method = method_of(message);
    bool starts = method && method->handle == initialize;
    if (strcmp(message.method, "exit") == 0)
        session->has_exited = true;
    else if (session->phase == STARTING && !starts)
        rpc_refuse(rpc, message.id, RPC_NOT_INITIALIZED, "send initialize first");
    else if (session->phase == SHUT_DOWN || (session->phase == SERVING && starts))
        rpc_refuse(rpc, message.id, RPC_INVALID_REQUEST,
                   starts ? "initialize comes only once" : "the server is shut down");
    else if (!method)
        rpc_refuse(rpc, message.id, RPC_METHOD_NOT_FOUND, "assay has no such method");
    else
        call(&session->server, method, message);
}

/* Some clients escape the slash, so only the method's last part is sought. */
static bool has_newer_edit(void *context) {
    Rpc *rpc = context;
    rpc_receive(rpc);
    return str_contains(frames_unread(&rpc->frames), "/didChange\"");
}

static void wait_for_news(Session *session) {
    Server *server = &session->server;
    Array(struct pollfd) sources = {0};
    array_push(&server->scratch, sources, (struct pollfd){session->client, POLLIN});
    array_push(&server->scratch, sources, (struct pollfd){STDIN_FILENO, POLLIN});
    for (const Folder *folder = server->folders; folder; folder = folder->next)
        array_push(&server->scratch, sources, (struct pollfd){folder->live.watch.descriptor, POLLIN});
    poll(sources.items, sources.count, -1);
    session->has_exited |= sources.items[0].revents != 0;
}

/* False if there was none. */
static bool handle_messages(Session *session) {
    Server *server = &session->server;
    size_t count = 0;
    for (RpcMessage message; !session->has_exited && rpc_next(&message, &server->rpc, &server->scratch);
         count++) {
        dispatch(session, message);
        arena_reset(&server->scratch);
    }
    return count > 0;
}

static void take_turn(Session *session) {
    Server *server = &session->server;
    rpc_receive(&server->rpc);
    handle_messages(session);
    for (Folder *folder = server->folders; folder && !session->has_exited; folder = folder->next)
        folder_refresh(server, folder);
    /* A review takes in what arrives while it runs. */
    bool has_ended = server->rpc.has_ended;
    if (!handle_messages(session) && !has_ended && !session->has_exited)
        wait_for_news(session);
    arena_free(&server->scratch);
}

bool lsp_serve(const ReviewRequest *request) {
    Session session = {{.request = *request}, .client = -1};
    Server *server = &session.server;
    rpc_open(&server->rpc, FRAMED_BY_LENGTH);
    server->request.observer = (Observer){.context = &server->rpc, .is_cancelled = has_newer_edit};
    while (!session.has_exited && !server->rpc.has_ended)
        take_turn(&session);
    documents_close_all(server);
    pages_remove(server);
    rpc_close(&server->rpc);
    arena_free(&server->arena);
    return session.phase == SHUT_DOWN;
}
