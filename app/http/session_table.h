/* The server's sessions, by id. All functions are thread-safe. */
#pragma once

#include "app/http/exchange.h"
#include "runner/sandbox/session.h"

enum { SESSION_ID_SIZE = 33 };

typedef struct SessionSlot {
    char id[SESSION_ID_SIZE];
    char language[16];
    Limits limits;
    Session *session; /* NULL while it starts; only for the thread that holds the seat */
    double last_used;
    size_t calls;
    bool is_held, has_untold_restart;
    atomic_bool is_deleted;
    atomic_bool is_interrupted; /* until the next call starts */
    struct SessionSlot *next;
} SessionSlot;

/* End with session_table_close, once no seat is held. */
SessionTable *session_table_open(size_t most, double idle_seconds);
void session_table_close(SessionTable *table);
/* Ends the sessions that are deleted or have been idle too long. It waits for their sandboxes. */
void session_table_sweep(SessionTable *table);
size_t session_table_count(SessionTable *table);
/* The member `sessions`. */
void session_table_write(JsonWriter *json, SessionTable *table);

/* A held seat without a session; NULL if all are taken. */
SessionSlot *seat_reserve(SessionTable *table, const char *id, const char *language, Limits limits);
/* NULL if there is no such session. Its caller sees to it that no other thread holds it. */
SessionSlot *seat_hold(SessionTable *table, const char *id);
void seat_release(SessionTable *table, SessionSlot *slot);
/* Has the running call, if any, stop. Like the next, it never waits. */
bool seat_interrupt(SessionTable *table, const char *id);
/* Never waits. False if there is no such session. */
bool seat_delete(SessionTable *table, const char *id);
