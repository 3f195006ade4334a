/* A box is a work folder that lasts, with limits and a record of its runs:
 *     STATE/boxes/ID/box.json     the record, out of any program's reach
 *     STATE/boxes/ID/files/       the work folder
 * All strings belong to the arena given. */
#pragma once

#include "runner/job/result.h"

typedef struct {
    const char *id, *folder, *files;
    const char *created, *last_used; /* as in RFC 3339; `last_used` is NULL before the first run */
    Limits limits;
    double runs[STATUS_COUNT];
    Usage totals; /* the sums of the times, and the highest peak of memory */
    int lock;     /* -1 unless it is held */
} Box;

/* Checks the id, and says where such a box would be. The other functions start from its result. */
bool box_locate(Box *out, const char *id, Arena *arena, Error *err);
/* Fails if the box exists. */
bool box_create(Box *box, const Limits *limits, Arena *arena, Error *err);
/* Fails if there is no such box, or if its record is damaged. */
bool box_read(Box *box, Arena *arena, Error *err);
/* The ids of all boxes, sorted. */
bool box_list(StringList *out, Arena *arena, Error *err);

/* Waits until no one else uses the box, calling `waiting` first if someone does. End with box_unlock. */
bool box_lock(Box *box, void (*waiting)(const Box *box), Error *err);
void box_unlock(Box *box);
/* These need the lock. */
bool box_hand_to(const Box *box, Account identity, Error *err);
bool box_record_run(Box *box, const RunResult *result, Arena *arena, Error *err);
bool box_remove(const Box *box, Error *err);

/* The bytes of disk that its files take. */
double box_disk_bytes(const Box *box);
/* The record's members, into an object that is open. */
void box_write_json(JsonWriter *json, const Box *box);
