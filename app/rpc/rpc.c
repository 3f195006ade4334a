#include "app/rpc/rpc.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"

enum { READ_SIZE = 64 * 1024, MOST_READS = 256 };

void rpc_open(Rpc *out, Framing framing) {
    signal(SIGPIPE, SIG_IGN);
    *out = (Rpc){{framing}, fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "w")};
    out->has_ended = !out->output;
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

void rpc_close(Rpc *rpc) {
    frames_free(&rpc->frames);
    if (rpc->output)
        fclose(rpc->output);
}

void rpc_receive(Rpc *rpc) {
    char bytes[READ_SIZE];
    for (int i = 0;
         i < MOST_READS && !rpc->has_ended && poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, 0) > 0; i++) {
        ssize_t size = read(STDIN_FILENO, bytes, sizeof bytes);
        if (size > 0)
            frames_feed(&rpc->frames, (Str){bytes, (size_t)size});
        else
            rpc->has_ended = size == 0 || (errno != EINTR && errno != EAGAIN);
    }
}

JsonWriter *rpc_start_object(RpcDraft *draft) {
    *draft = (RpcDraft){0};
    draft->json.stream = memory_checked(open_memstream(&draft->text, &draft->size));
    json_open_row(&draft->json, NULL);
    return &draft->json;
}

JsonWriter *rpc_start_reply(RpcDraft *draft, Str id) {
    json_write_string(rpc_start_object(draft), "jsonrpc", "2.0");
    if (id.size)
        json_write_document(&draft->json, "id", id);
    return &draft->json;
}

JsonWriter *rpc_start_call(RpcDraft *draft, const char *method, Str id) {
    json_write_string(rpc_start_reply(draft, id), "method", method);
    return &draft->json;
}

void rpc_discard(RpcDraft *draft) {
    fclose(draft->json.stream);
    free(draft->text);
}

void rpc_send(Rpc *rpc, RpcDraft *draft) {
    json_close_object(&draft->json);
    fflush(draft->json.stream);
    Str text = str_trim((Str){draft->text, draft->size});
    if (rpc->frames.framing == FRAMED_BY_LENGTH)
        fprintf(rpc->output, "Content-Length: %zu\r\n\r\n%.*s", text.size, STR_ARG(text));
    else
        fprintf(rpc->output, "%.*s\n", STR_ARG(text));
    rpc->has_ended |= fflush(rpc->output) != 0;
    rpc_discard(draft);
}

void rpc_refuse(Rpc *rpc, Str id, RpcError code, const char *message) {
    if (!id.size)
        return;
    RpcDraft draft;
    JsonWriter *json = rpc_start_reply(&draft, id);
    json_open_object(json, "error");
    json_write_number(json, "code", code);
    json_write_string(json, "message", message);
    json_close_object(json);
    rpc_send(rpc, &draft);
}

/* "null" for one that is neither a number nor a string. */
static Str id_of(const Json *root) {
    const Json *id = root->type == JSON_OBJECT ? json_member(root, "id") : root;
    if (!id)
        return str_of("");
    return id != root && (id->type == JSON_NUMBER || id->type == JSON_STRING) ? id->text : str_of("null");
}

static bool is_response(const Json *root) {
    return root->type == JSON_OBJECT && (json_member(root, "result") || json_member(root, "error"));
}

/* A review may take in more bytes while a message is in use. A string cannot hold NUL, and an edit must not
 * be lost for one, so it becomes a space. */
static Str own_copy(Str text, Arena *arena) {
    char *copy = str_copy(arena, text);
    for (char *at = strchr(copy, '\\'); at && at[1]; at = strchr(at + 2, '\\'))
        if (strncmp(at + 1, "u0000", strlen("u0000")) == 0)
            at[strlen("\\u00")] = '2';
    return (Str){copy, text.size};
}

static bool parse(RpcMessage *out, Rpc *rpc, Str text, Arena *arena) {
    const Json *root = NULL;
    Error err;
    if (!json_parse_strict(&root, own_copy(text, arena), "the message", arena, &err)) {
        rpc_refuse(rpc, str_of("null"), RPC_PARSE_ERROR, err.message);
        return false;
    }
    *out = (RpcMessage){id_of(root), json_string_at(root, "method"), json_at(root, "params", JSON_OBJECT)};
    if (out->method && !str_is(out->id, "null"))
        return true;
    if (!is_response(root))
        rpc_refuse(rpc, out->id.size ? out->id : str_of("null"), RPC_INVALID_REQUEST,
                   "a message is one object with a method, and an id that is a number or a string");
    return false;
}

bool rpc_next(RpcMessage *out, Rpc *rpc, Arena *arena) {
    Str text;
    for (FrameStatus status; (status = frames_next(&text, &rpc->frames)) != FRAME_INCOMPLETE;) {
        if (status == FRAME_MALFORMED)
            rpc_refuse(rpc, str_of("null"), RPC_PARSE_ERROR,
                       "a message must start with a Content-Length header");
        else if (status == FRAME_OVERSIZED)
            rpc_refuse(rpc, str_of("null"), RPC_INVALID_REQUEST,
                       arena_printf(arena, "the message is above the limit of %d MB", MESSAGE_LIMIT_MB));
        else if (parse(out, rpc, text, arena))
            return true;
    }
    return false;
}
