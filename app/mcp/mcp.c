/* Clients of the current revision name it in each request. Earlier ones start with `initialize`. */
#include "app/mcp/mcp.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/mcp/schema.h"
#include "app/mcp/tools.h"
#include "base/system.h"

#define REVISION "2026-07-28"
#define LAST_WITH_HANDSHAKE "2025-11-25"
#define REVISIONS_WITH_HANDSHAKE LAST_WITH_HANDSHAKE " 2025-06-18 2025-03-26 2024-11-05"
#define META "io.modelcontextprotocol/"
#define SERVER_INFO "{\"name\": \"assay\", \"version\": \"" ASSAY_VERSION "\"}"
#define INSTRUCTIONS                                                                                         \
    "assay reviews this project's code. Call search before writing a helper, check after editing, and verify before saying that a fix works."

enum { MOST_RUNNING = 4, LIST_LIFETIME_MS = 3600000 };

extern const char *const embedded_tools_json;

typedef struct {
    Str id;
    bool is_stateless; /* by the current revision */
} Asker;

/* A command that runs beside the server, which goes on answering. */
typedef struct {
    const Tool *tool; /* NULL for a free slot */
    Asker asker;
    Process process;
    Arena arena;
} Running;

typedef struct {
    Rpc rpc;
    ToolSetting setting;
    const Json *tools;
    Running running[MOST_RUNNING];
    bool is_initialized;
    Arena scratch;
} Server;

static JsonWriter *start_result(RpcDraft *draft, Asker asker) {
    JsonWriter *json = rpc_start_reply(draft, asker.id);
    json_open_object(json, "result");
    if (asker.is_stateless) {
        json_write_string(json, "resultType", "complete");
        json_write_document(json, "_meta", str_of("{\"" META "serverInfo\": " SERVER_INFO "}"));
    }
    return json;
}

static void send_result(Server *server, RpcDraft *draft) {
    json_close_object(&draft->json);
    rpc_send(&server->rpc, draft);
}

/* Without `structured`, the tool failed, and the model can read why. */
static void send_content(Server *server, Asker asker, Str text, const Str *structured) {
    RpcDraft draft;
    JsonWriter *json = start_result(&draft, asker);
    json_open_list(json, "content");
    json_open_object(json, NULL);
    json_write_string(json, "type", "text");
    json_write_text(json, "text", str_trim(text));
    json_close_object(json);
    json_close_list(json);
    if (structured)
        json_write_document(json, "structuredContent", *structured);
    json_write_bool(json, "isError", !structured);
    send_result(server, &draft);
}

static Str end_object(RpcDraft *draft, Arena *arena) {
    json_close_object(&draft->json);
    fflush(draft->json.stream);
    Str text = {str_copy(arena, (Str){draft->text, draft->size}), draft->size};
    rpc_discard(draft);
    return text;
}

static bool answer_now(Server *server, Asker asker, const Tool *tool, const ToolCall *call, Error *err) {
    RpcDraft draft;
    Buffer text = {.arena = call->arena};
    bool ok = tool->answer(rpc_start_object(&draft), &text, call, err);
    Str structured = end_object(&draft, call->arena);
    if (ok)
        send_content(server, asker, buffer_str(&text), &structured);
    return ok;
}

static bool start_command(Server *server, Asker asker, const Tool *tool, const ToolCall *call, Error *err) {
    Running *slot = server->running;
    while (slot < server->running + MOST_RUNNING && slot->tool)
        slot++;
    if (slot == server->running + MOST_RUNNING)
        return fail(err, "%d calls are running already. Call again when one has ended.", MOST_RUNNING);
    Command command = {0};
    const char *start[] = {system_own_program(), tool->name, "--format", "json"};
    for (size_t i = 0; i < COUNT(start); i++)
        array_push(call->arena, command.arguments, start[i]);
    if (!tool->add_words(&command.arguments, call, err) ||
        !process_start(&slot->process, &command, call->arena, err))
        return false;
    slot->tool = tool;
    slot->asker = (Asker){{str_copy(&slot->arena, asker.id), asker.id.size}, asker.is_stateless};
    return true;
}

static void release(Running *slot) {
    arena_free(&slot->arena);
    *slot = (Running){0};
}

static void finish_command(Server *server, Running *slot) {
    ProcessResult result = process_finish(&slot->process, &slot->arena);
    const Json *report = NULL;
    if (result.output.size && json_parse(&report, result.output, "the report", &slot->arena, &(Error){0})) {
        RpcDraft draft;
        tool_write_digest(rpc_start_object(&draft), slot->tool, report);
        Str structured = end_object(&draft, &slot->arena);
        send_content(server, slot->asker, structured, &structured);
    } else {
        send_content(server, slot->asker, tool_trouble(slot->tool, result.errors), NULL);
    }
    release(slot);
}

/* With a NULL `id`, all. No answer is sent. */
static void cancel(Server *server, const Json *id) {
    for (Running *slot = server->running; slot < server->running + MOST_RUNNING; slot++) {
        if (!slot->tool || (id && !str_equal(id->text, slot->asker.id)))
            continue;
        kill(slot->process.id, SIGTERM);
        process_finish(&slot->process, &slot->arena);
        release(slot);
    }
}

static void call_tool(Server *server, Asker asker, const Json *params) {
    const Tool *tool = tool_named(json_string_at(params, "name"));
    if (!tool) {
        rpc_refuse(&server->rpc, asker.id, RPC_INVALID_PARAMS, "assay has no such tool");
        return;
    }
    const Json *description = server->tools->first;
    while (strcmp(json_string_at(description, "name"), tool->name) != 0)
        description = description->next;
    ToolCall call = {&server->setting, json_at(params, "arguments", JSON_OBJECT), &server->scratch};
    Error err;
    if (!arguments_fit(call.arguments, json_member(description, "inputSchema"), &err) ||
        !(tool->answer ? answer_now : start_command)(server, asker, tool, &call, &err))
        send_content(server, asker, str_of(err.message), NULL);
}

static void write_lifetime(JsonWriter *json, Asker asker) {
    if (!asker.is_stateless)
        return;
    json_write_number(json, "ttlMs", LIST_LIFETIME_MS);
    json_write_string(json, "cacheScope", "public");
}

static void list_tools(Server *server, Asker asker, const Json *params) {
    (void)params;
    RpcDraft draft;
    JsonWriter *json = start_result(&draft, asker);
    json_write_document(json, "tools", str_replace(&server->scratch, server->tools->text, "\n", ""));
    write_lifetime(json, asker);
    send_result(server, &draft);
}

static void introduce(Server *server, Asker asker, const Json *params) {
    const char *wanted = json_string_at(params, "protocolVersion");
    RpcDraft draft;
    JsonWriter *json = start_result(&draft, asker);
    if (asker.is_stateless) {
        json_write_document(json, "supportedVersions", str_of("[\"" REVISION "\"]"));
    } else {
        json_write_string(json, "protocolVersion",
                          wanted && str_in(str_of(wanted), REVISIONS_WITH_HANDSHAKE) ? wanted
                                                                                     : LAST_WITH_HANDSHAKE);
        json_write_document(json, "serverInfo", str_of(SERVER_INFO));
        server->is_initialized = true;
    }
    json_write_document(json, "capabilities", str_of("{\"tools\": {}}"));
    json_write_string(json, "instructions", INSTRUCTIONS);
    write_lifetime(json, asker);
    send_result(server, &draft);
}

static void answer_ping(Server *server, Asker asker, const Json *params) {
    (void)params;
    RpcDraft draft;
    start_result(&draft, asker);
    send_result(server, &draft);
}

static void refuse_revision(Server *server, Str id, const Json *revision) {
    RpcDraft draft;
    JsonWriter *json = rpc_start_reply(&draft, id);
    json_open_object(json, "error");
    json_write_number(json, "code", RPC_UNSUPPORTED_VERSION);
    json_write_string(json, "message", "assay does not speak that revision of the protocol");
    json_open_object(json, "data");
    json_write_document(json, "supported", str_of("[\"" REVISION "\"]"));
    json_write_string(json, "requested", revision->string);
    json_close_object(json);
    send_result(server, &draft);
}

static void answer(Server *server, RpcMessage message, bool is_stateless) {
    static const struct {
        const char *name;
        void (*handle)(Server *server, Asker asker, const Json *params);
        bool may_come_first;
    } methods[] = {{"initialize", introduce, true},
                   {"ping", answer_ping, true},
                   {"server/discover", introduce},
                   {"tools/list", list_tools},
                   {"tools/call", call_tool}};
    size_t i = 0;
    while (i < COUNT(methods) && strcmp(methods[i].name, message.method) != 0)
        i++;
    if (i == COUNT(methods))
        rpc_refuse(&server->rpc, message.id, RPC_METHOD_NOT_FOUND, "assay has no such method");
    else if (!is_stateless && !server->is_initialized && !methods[i].may_come_first)
        rpc_refuse(&server->rpc, message.id, RPC_INVALID_PARAMS,
                   "name the protocol's revision in _meta, or send initialize first");
    else
        methods[i].handle(server, (Asker){message.id, is_stateless}, message.params);
}

static void dispatch(Server *server, RpcMessage message) {
    const Json *meta = json_at(message.params, "_meta", JSON_OBJECT),
               *revision = json_at(meta ? json_member(meta, META "protocolVersion") : NULL, "", JSON_STRING),
               *cancelled = message.params ? json_member(message.params, "requestId") : NULL;
    if (!message.id.size) {
        if (cancelled && strcmp(message.method, "notifications/cancelled") == 0)
            cancel(server, cancelled);
    } else if (revision && strcmp(revision->string, REVISION) != 0) {
        refuse_revision(server, message.id, revision);
    } else {
        answer(server, message, revision != NULL);
    }
}

/* A command prints its report only when it is done. */
static void take_turn(Server *server) {
    struct pollfd sources[MOST_RUNNING + 1] = {[MOST_RUNNING] = {STDIN_FILENO, POLLIN}};
    for (size_t i = 0; i < MOST_RUNNING; i++)
        sources[i] = (struct pollfd){server->running[i].tool ? server->running[i].process.input : -1, POLLIN};
    poll(sources, COUNT(sources), -1);
    for (size_t i = 0; i < MOST_RUNNING; i++)
        if (sources[i].revents)
            finish_command(server, &server->running[i]);
    rpc_receive(&server->rpc);
    for (RpcMessage message; rpc_next(&message, &server->rpc, &server->scratch);)
        dispatch(server, message);
    arena_free(&server->scratch);
}

bool mcp_serve(const ReviewRequest *request, StringList test_command, Error *err) {
    Arena arena = {0};
    Project project = {0};
    Server server = {.setting = {*request, test_command}};
    bool ok = project_locate(&project, (StringList){0}, &arena, err) &&
              json_parse(&server.tools, str_of(embedded_tools_json), "tools.json", &arena, err);
    if (ok) {
        server.setting.top = project.top;
        rpc_open(&server.rpc, FRAMED_BY_LINE);
        while (!server.rpc.has_ended)
            take_turn(&server);
        cancel(&server, NULL);
        rpc_close(&server.rpc);
    }
    project_close(&project);
    arena_free(&arena);
    return ok;
}
