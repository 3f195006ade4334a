/* A hash table from 64-bit keys to 32-bit values, in `arena`. Start with (Map){.arena = arena}.
 * The value 0 stands for an absent key, so store indexes plus one. */
#pragma once

#include <stdint.h>

#include "base/arena.h"

typedef struct {
    uint64_t key;
    uint32_t value, used;
} MapSlot;

typedef struct {
    Arena *arena;
    MapSlot *slots;
    size_t count, capacity;
} Map;

/* A table that map_get can read, over the slots of another. It is empty if they cannot be a table's. */
Map map_view(const MapSlot *slots, size_t capacity);
uint32_t map_get(const Map *map, uint64_t key);
/* The value of `key`, added as 0 if it is new. The pointer is valid until the next map_at. */
uint32_t *map_at(Map *map, uint64_t key);
/* The index stored for `key`. A new key gets `next`, which tells the caller to append its item. */
size_t map_index(Map *map, uint64_t key, size_t next);
