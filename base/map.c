#include "base/map.h"

static MapSlot *find_slot(const Map *map, uint64_t key) {
    size_t mask = map->capacity - 1;
    size_t at = (size_t)((key * 0x9E3779B97F4A7C15U) >> __builtin_clzll(mask));
    while (map->slots[at].used && map->slots[at].key != key)
        at = (at + 1) & mask;
    return &map->slots[at];
}

static void grow(Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 64;
    map->slots = arena_new(map->arena, MapSlot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].used)
            *find_slot(map, old.slots[i].key) = old.slots[i];
}

Map map_view(const MapSlot *slots, size_t capacity) {
    size_t full = 0;
    while (full < capacity && slots[full].used)
        full++;
    bool is_table = full < capacity && capacity > 1 && (capacity & (capacity - 1)) == 0;
    return is_table ? (Map){.slots = (MapSlot *)slots, .capacity = capacity} : (Map){0};
}

uint32_t map_get(const Map *map, uint64_t key) {
    return map->capacity ? find_slot(map, key)->value : 0;
}

uint32_t *map_at(Map *map, uint64_t key) {
    if (map->count * 3 >= map->capacity * 2)
        grow(map);
    MapSlot *slot = find_slot(map, key);
    map->count += !slot->used;
    slot->used = 1;
    slot->key = key;
    return &slot->value;
}

size_t map_index(Map *map, uint64_t key, size_t next) {
    uint32_t *value = map_at(map, key);
    if (*value == 0)
        *value = (uint32_t)next + 1;
    return *value - 1;
}
