#include "engine/cache/search_hints.h"

#define STALE_SHARE (1.0 / 32)

/* The lists follow in this order. */
typedef struct {
    uint32_t slots, files, hashes, padding;
} Header;

static size_t size_of(Header header) {
    return sizeof header + header.slots * sizeof(MapSlot) + header.files * sizeof(uint64_t) +
           header.hashes * sizeof(uint32_t);
}

void search_hints_unpack(StoredHints *stored, Str bytes) {
    if (bytes.size < sizeof(Header) || size_of(*(const Header *)bytes.data) != bytes.size)
        return;
    Header header = *(const Header *)bytes.data;
    const MapSlot *slots = (const MapSlot *)(bytes.data + sizeof header);
    stored->likenesses = map_view(slots, header.slots);
    stored->leads.files.items = (uint64_t *)(slots + header.slots);
    stored->leads.files.count = header.files;
    stored->leads.hashes = (IndexList){(uint32_t *)(stored->leads.files.items + header.files), header.hashes};
}

StoredHints search_hints_load(Cache *cache, const char *top, Arena *arena) {
    StoredHints stored = {hash_str_wide(str_of(arena_printf(arena, "recall %s", top)))};
    Str bytes;
    if (cache_get(&bytes, cache, stored.key, arena))
        search_hints_unpack(&stored, bytes);
    return stored;
}

static char *append(char *at, const void *items, size_t size) {
    return size ? mempcpy(at, items, size) : at;
}

void search_hints_store(const StoredHints *stored, const SearchHints *hints, Cache *cache, Arena *arena) {
    if (hints->clones.unknown_share <= STALE_SHARE && hints->similar.unknown_share <= STALE_SHARE)
        return;
    const CloneLeads *leads = &hints->clones.learnt;
    const Map *likenesses = hints->similar.learnt;
    Header header = {(uint32_t)likenesses->capacity, (uint32_t)leads->files.count,
                     (uint32_t)leads->hashes.count};
    char *bytes = arena_take(arena, size_of(header)), *at = append(bytes, &header, sizeof header);
    at = append(at, likenesses->slots, header.slots * sizeof(MapSlot));
    at = append(at, leads->files.items, header.files * sizeof(uint64_t));
    append(at, leads->hashes.items, header.hashes * sizeof(uint32_t));
    cache_put(cache, stored->key, (Str){bytes, size_of(header)}, true);
}
