/* What the parts of the language server share. */
#pragma once

#include "app/lsp/text.h"
#include "engine/live.h"

typedef struct {
    const char *uri;
    uint64_t hash; /* of the message */
} Publication;

/* A project with an open document. */
typedef struct Folder {
    LiveProject live;
    bool needs_review;
    Array(Publication) published; /* in `published_arena` */
    Arena arena, published_arena;
    struct Folder *next;
} Folder;

typedef struct Document {
    const char *uri, *file; /* `file` is absolute */
    const char *path;       /* from the top of its folder */
    Folder *folder;
    double version;
    Str text;
    /* While the text is half typed, its last whole version is reviewed, so that findings do not flicker. */
    Str reviewed;
    uint32_t parse_errors; /* that `reviewed` has; UINT32_MAX takes any text for whole */
    uint32_t broken_line;  /* where the text does not parse, if it is not the one that is reviewed */
    bool is_edited;        /* since the last review */
    Arena arena;
    struct Document *next;
} Document;

typedef struct {
    Rpc rpc;
    ReviewRequest request;
    StringList roots; /* the client's workspace folders */
    Document *documents;
    Folder *folders;
    bool counts_bytes;
    bool shows_documents;
    size_t calls;      /* that were made to the client */
    const char *pages; /* a folder for the rules' pages, once one was shown */
    Arena arena;
    Arena scratch; /* for one message */
} Server;

/* A request or notification. False if its parameters are wrong. A request writes "result". */
typedef bool Handler(Server *server, const Json *params, JsonWriter *json);

Handler document_open, document_change, document_save, document_close, roots_change;
Handler answer_hover, answer_inlay_hints, answer_code_actions, answer_command;

#define SHOW_RULE_COMMAND "assay.showRule"

/* The open one that the parameters name, or NULL. */
Document *document_named(const Server *server, const Json *params);
Document *document_at(const Server *server, const Folder *folder, const char *path);
void documents_close_all(Server *server);
void root_add(Server *server, const char *uri);

/* Reviews it if anything has changed, and publishes what differs. */
void folder_refresh(Server *server, Folder *folder);
/* The document in an up-to-date review. NULL if it is half typed, or not reviewed. */
const ReviewFile *document_file(Server *server, const Document *document);

/* `problem` says why there is no review, or is NULL. With neither, it withdraws all. */
void diagnostics_publish(Server *server, Folder *folder, const char *problem);
void diagnostic_write(JsonWriter *json, Server *server, const Document *document, const Finding *finding);
void pages_remove(Server *server);
