#include "app/http/session_table.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>

#include "base/clock.h"

struct SessionTable {
    pthread_mutex_t lock;
    SessionSlot *first; /* the oldest */
    size_t most;
    double idle_seconds;
};

SessionTable *session_table_open(size_t most, double idle_seconds) {
    SessionTable *table = memory_alloc(sizeof *table);
    *table = (SessionTable){PTHREAD_MUTEX_INITIALIZER, NULL, most, idle_seconds};
    return table;
}

static void free_seats(SessionSlot *first) {
    for (SessionSlot *slot = first; slot; slot = slot->next)
        if (slot->session)
            session_stop(slot->session);
    for (SessionSlot *next = NULL; first; first = next) {
        next = first->next;
        session_close(first->session);
        free(first);
    }
}

void session_table_close(SessionTable *table) {
    free_seats(table->first);
    free(table);
}

static bool is_over(const SessionTable *table, const SessionSlot *slot) {
    return slot->is_deleted || (!slot->is_held && clock_seconds() - slot->last_used > table->idle_seconds);
}

void session_table_sweep(SessionTable *table) {
    SessionSlot *ended = NULL;
    pthread_mutex_lock(&table->lock);
    for (SessionSlot **link = &table->first; *link;) {
        SessionSlot *slot = *link;
        if (slot->is_held || !is_over(table, slot)) {
            link = &slot->next;
            continue;
        }
        *link = slot->next;
        slot->next = ended;
        ended = slot;
    }
    pthread_mutex_unlock(&table->lock);
    free_seats(ended);
}

static size_t count_seats(const SessionTable *table) {
    size_t count = 0;
    for (const SessionSlot *slot = table->first; slot; slot = slot->next)
        count += !is_over(table, slot);
    return count;
}

size_t session_table_count(SessionTable *table) {
    pthread_mutex_lock(&table->lock);
    size_t count = count_seats(table);
    pthread_mutex_unlock(&table->lock);
    return count;
}

void session_table_write(JsonWriter *json, SessionTable *table) {
    json_open_list(json, "sessions");
    pthread_mutex_lock(&table->lock);
    for (const SessionSlot *slot = table->first; slot; slot = slot->next) {
        if (is_over(table, slot) || slot->last_used == 0)
            continue;
        json_open_row(json, NULL);
        json_write_string(json, "id", slot->id);
        json_write_string(json, "language", slot->language);
        json_write_bool(json, "busy", slot->is_held);
        json_write_number(json, "calls", (double)slot->calls);
        json_write_number(json, "idle_seconds", slot->is_held ? 0 : floor(clock_seconds() - slot->last_used));
        limits_write_json(json, "limits", &slot->limits);
        json_close_object(json);
    }
    pthread_mutex_unlock(&table->lock);
    json_close_list(json);
}

SessionSlot *seat_reserve(SessionTable *table, const char *id, const char *language, Limits limits) {
    SessionSlot *slot = NULL, **link = &table->first;
    pthread_mutex_lock(&table->lock);
    while (*link)
        link = &(*link)->next;
    if (count_seats(table) < table->most) {
        slot = *link = memory_alloc(sizeof *slot);
        *slot = (SessionSlot){.limits = limits, .is_held = true};
        snprintf(slot->id, sizeof slot->id, "%s", id);
        snprintf(slot->language, sizeof slot->language, "%s", language);
    }
    pthread_mutex_unlock(&table->lock);
    return slot;
}

static SessionSlot *find_seat(const SessionTable *table, const char *id) {
    SessionSlot *slot = table->first;
    while (slot && (strcmp(slot->id, id) != 0 || is_over(table, slot)))
        slot = slot->next;
    return slot;
}

SessionSlot *seat_hold(SessionTable *table, const char *id) {
    pthread_mutex_lock(&table->lock);
    SessionSlot *slot = find_seat(table, id);
    if (slot) {
        slot->is_held = true;
        slot->calls++;
    }
    pthread_mutex_unlock(&table->lock);
    return slot;
}

void seat_release(SessionTable *table, SessionSlot *slot) {
    pthread_mutex_lock(&table->lock);
    slot->is_held = false;
    slot->last_used = clock_seconds();
    pthread_mutex_unlock(&table->lock);
}

bool seat_delete(SessionTable *table, const char *id) {
    pthread_mutex_lock(&table->lock);
    SessionSlot *slot = find_seat(table, id);
    if (slot)
        slot->is_deleted = true;
    if (slot && !slot->is_held)
        session_stop(slot->session);
    pthread_mutex_unlock(&table->lock);
    return slot != NULL;
}

bool seat_interrupt(SessionTable *table, const char *id) {
    pthread_mutex_lock(&table->lock);
    SessionSlot *slot = find_seat(table, id);
    if (slot)
        slot->is_interrupted = true;
    pthread_mutex_unlock(&table->lock);
    return slot != NULL;
}
