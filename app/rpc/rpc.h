/* JSON-RPC 2.0 on standard input and output, for both servers. */
#pragma once

#include "app/rpc/frames.h"
#include "base/json.h"
#include "base/json_writer.h"

typedef enum {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_INTERNAL_ERROR = -32603,
    RPC_NOT_INITIALIZED = -32002,
    RPC_UNSUPPORTED_VERSION = -32022,
} RpcError;

typedef struct {
    Frames frames;
    FILE *output;
    bool has_ended; /* the client is gone */
} Rpc;

typedef struct {
    Str id; /* as JSON; empty for a notification */
    const char *method;
    const Json *params; /* may be NULL */
} RpcMessage;

/* A message that is being written. It must not be moved. */
typedef struct {
    JsonWriter json;
    char *text;
    size_t size;
} RpcDraft;

/* Takes standard output for the protocol: what else is printed there goes to standard error. End with
 * rpc_close. */
void rpc_open(Rpc *out, Framing framing);
void rpc_close(Rpc *rpc);
/* Takes in what has arrived on standard input. It never waits. */
void rpc_receive(Rpc *rpc);
/* The next request or notification that has been received, in `arena`; false if there is none. It answers a
 * faulty message itself, and drops responses. */
bool rpc_next(RpcMessage *out, Rpc *rpc, Arena *arena);

/* Starts a bare object on one line. */
JsonWriter *rpc_start_object(RpcDraft *draft);
/* Starts a message in which the caller writes the member "result". */
JsonWriter *rpc_start_reply(RpcDraft *draft, Str id);
/* Likewise for "params". With an empty `id` it is a notification. */
JsonWriter *rpc_start_call(RpcDraft *draft, const char *method, Str id);
/* Sends and frees it. */
void rpc_send(Rpc *rpc, RpcDraft *draft);
/* Frees it. */
void rpc_discard(RpcDraft *draft);
/* Does nothing for a notification. */
void rpc_refuse(Rpc *rpc, Str id, RpcError code, const char *message);
